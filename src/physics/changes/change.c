#include "physics/changes/change.h"

#include "physics/broadphase/grid_size.h"
#include "physics/broadphase/neighbours.h"
#include "physics/forces/table.h"
#include "physics/islands/mode.h"
#include "physics/objects/levers.h"
#include "physics/objects/links.h"
#include "physics/world/event_loop.h"
#include "physics/world/stepped.h"

bool change_begin(CaromWorld *world)
{
    if (world->stage != STAGE_RUNNING || world->space.out_of_memory)
        return false;
    world->space.refusal.reason = CAROM_NO_REASON;
    if (is_exact(world))
        world->space.now =
            clamp(reading_time(world), world->space.now, event_loop_next_time(world));
    return true;
}

static Touched energies_of(const Space *space, Id body)
{
    if (!is_dynamic(space, body))
        return (Touched){body, 0, 0};
    const Motion motion = motion_of(space, body);
    const double stored = forces_stored_energy(space, body);
    const double kinetic =
        dynamics_of(space, body)->mass * carom_dot(motion.velocity, motion.velocity) / 2;
    return (Touched){body, kinetic + space_potential(space, body, motion.position) + stored,
                     is_in_pile(space, body) ? stored : 0};
}

/* Bodies are marked in their `participant`, which is free between events. */
static void list(void *context, Id body)
{
    CaromWorld *world = context;
    Space *space = &world->space;
    if (is_dynamic(space, body) && dynamics_of(space, body)->participant == 0 &&
        SPACE_PUSH(space, world->touched, (Touched){.body = body}))
        dynamics_of(space, body)->participant = 1;
}

static void bring_up_to_date(CaromWorld *world, Touched *touched)
{
    Space *space = &world->space;
    const Id body = touched->body;
    if (body_of(space, body)->mode == MODE_ASLEEP)
        mode_join_pile(&world->ledger, body, NO_ID);
    ledger_dissolve_island(&world->ledger, body);
    ledger_catch_up(&world->ledger, body);
    *touched = energies_of(space, body);
    if (!is_in_pile(space, body) && is_exact(world))
        mode_release(&world->ledger, body);
    if (body < space->forcing.count) {
        Forcing *forcing = &space->forcing.items[body];
        forcing->work += carom_dot(forcing->forces.force,
                                   carom_sub(body_of(space, body)->position, forcing->origin));
    }
}

void change_take(CaromWorld *world, Id body)
{
    const Space *space = &world->space;
    const size_t first = world->touched.count;
    list(world, body);
    for (size_t i = first; i < world->touched.count; i++) {
        const Id next = world->touched.items[i].body;
        space_visit_partners(space, next, list, world);
        if (body_of(space, next)->mode == MODE_SERIES)
            list(world, path_of(space, next)->next);
    }
    for (size_t i = first; i < world->touched.count; i++)
        bring_up_to_date(world, &world->touched.items[i]);
}

void change_take_new(CaromWorld *world, Id body)
{
    list(world, body);
}

void change_take_all(CaromWorld *world)
{
    for (Id body = 0; body < world->space.bodies.count; body++)
        change_take(world, body);
}

void change_take_sources(CaromWorld *world)
{
    const Sources *const laws[] = {&world->space.masses, &world->space.charges};
    for (size_t i = 0; i < COUNT_OF(laws); i++)
        if (laws[i]->list.count > laws[i]->peg_count)
            change_take(world, laws[i]->list.items[laws[i]->peg_count].id);
}

void change_take_near(CaromWorld *world, Id id)
{
    const Space *space = &world->space;
    const Fixture *fixture = fixture_of(space, id);
    const Vec shift = fixture_shift(space, fixture);
    query_balls(&world->grid,
                (Capsule){carom_add(fixture->start, shift), carom_add(fixture->end, shift),
                          fixture->radius},
                true, &world->nearby);
    for (size_t i = 0; i < world->nearby.count; i++) {
        const Id ball = world->nearby.items[i];
        const double distance =
            fixture_distance(fixture, carom_sub(motion_of(space, ball).position, shift));
        if (distance <= (1 + TOUCHING_IF_ALLOWED) * body_of(space, ball)->radius)
            change_take(world, ball);
    }
    for (size_t i = 0; i < space->links.count; i++)
        if (space->links.items[i].fixture == id)
            change_take(world, space->links.items[i].ends[0]);
}

static void resume(CaromWorld *world, Id body)
{
    Space *space = &world->space;
    space_refresh_body(space, body);
    if (body < space->forcing.count)
        space->forcing.items[body].origin = body_of(space, body)->position;
    if (body_of(space, body)->mode == MODE_FLYING)
        ledger_set_acceleration(&world->ledger, body, dynamics_of(space, body)->free_acceleration);
}

void change_release(CaromWorld *world, Id body)
{
    for (size_t i = 0; i < world->touched.count && is_in_pile(&world->space, body); i++) {
        if (world->touched.items[i].body == body) {
            world->touched.items[i].stored_in_pile = 0;
            mode_release(&world->ledger, body);
        }
    }
}

void change_rod_mass(CaromWorld *world, uint32_t index)
{
    const Space *space = &world->space;
    const Link *rod = &space->links.items[index];
    for (size_t i = 0; i < rod->leg_count; i++)
        if (is_mover(space, leg_of(space, rod, i)->a))
            change_release(world, leg_of(space, rod, i)->a);
    levers_set_mass(world, index);
    for (size_t i = 0; i < rod->leg_count; i++)
        change_take_new(world, leg_of(space, rod, i)->a);
}

typedef struct {
    Ledger *ledger;
    Id member;
} Host;

static void bring_into_pile(void *context, Id body)
{
    const Host *host = context;
    if (is_dynamic(host->ledger->space, body) && !host->ledger->space->out_of_memory)
        mode_join_pile(host->ledger, body, host->member);
}

/* Bodies that are linked are all in one pile, or none of them is. */
static void choose_afresh(CaromWorld *world, Id body)
{
    if (pile_of(&world->space, body))
        space_visit_partners(&world->space, body, bring_into_pile, &(Host){&world->ledger, body});
    event_loop_disturb(world, body);
}

CaromStatus change_finish(CaromWorld *world)
{
    Space *space = &world->space;
    const Touched *const end = ARRAY_END(world->touched);
    if (world->touched.count > 0)
        space->fault = CAROM_OK; /* it will be found again if it still holds */
    for (const Touched *before = world->touched.items; before != end; before++) {
        dynamics_of(space, before->body)->participant = 0;
        if (is_dynamic(space, before->body))
            levers_drop_if_loose(world, before->body);
        if (is_dynamic(space, before->body))
            resume(world, before->body);
    }
    const Id lone = massless_find_scales(world);
    if (lone != NO_ID)
        space_stop(space, lone, CAROM_NO_MASS);
    for (const Touched *before = world->touched.items; before != end && !space->out_of_memory;
         before++) {
        const Touched after = energies_of(space, before->body);
        world->ledger.work += after.energy - before->energy;
        /* A pile counts what it stores against what it has lost: see islands/mode.c. */
        world->ledger.lost += after.stored_in_pile - before->stored_in_pile;
    }
    for (const Touched *before = world->touched.items;
         before != end && is_exact(world) && !space->out_of_memory; before++)
        choose_afresh(world, before->body);
    if (!is_exact(world) && !space->out_of_memory)
        stepped_find_forces(world);
    world->starts_with_impact |= world->touched.count > 0;
    world->touched.count = 0;
    return space->out_of_memory ? CAROM_NO_MEMORY : CAROM_OK;
}

CaromStatus change_check_links(CaromWorld *world, const Link *link)
{
    const CaromStatus status = links_check_island(world, link);
    for (size_t i = 1; i < world->island.series.particles.count && status == CAROM_OK; i++)
        event_loop_disturb(world, world->island.series.particles.items[i].body);
    return status;
}

void change_predict_all(CaromWorld *world)
{
    /* Events that are due now have more to do than a prediction would show. */
    Space *space = &world->space;
    world->nearby.count = 0;
    if (!is_exact(world) || space->out_of_memory)
        return;
    for (Id body = 0; body < space->bodies.count; body++)
        if (is_dynamic(space, body) && !is_in_pile(space, body) &&
            dynamics_of(space, body)->check_time <= space->now)
            SPACE_PUSH(space, world->nearby, body);
    predict_all(&world->scheduler);
    for (size_t i = 0; i < world->nearby.count; i++)
        predict_check_now(&world->scheduler, world->nearby.items[i]);
}

void change_regrid(CaromWorld *world)
{
    moving_frame_drop(&world->grid);
    world->grid.tree.nodes.count = 0;
    grid_size_for_start(&world->grid);
    if (!world->space.out_of_memory)
        grid_size_for_running(&world->grid, is_exact(world) ? 0 : 1);
    change_predict_all(world);
}

void change_drop_frame(CaromWorld *world)
{
    if (!world->grid.frame.is_in_use)
        return;
    moving_frame_drop(&world->grid);
    grid_rebuild(&world->grid, world->grid.levels[0].side);
    change_predict_all(world);
}

#define SWAP(Type, a, b)                                                                           \
    do {                                                                                           \
        const Type spare = (a);                                                                    \
        (a) = (b);                                                                                 \
        (b) = spare;                                                                               \
    } while (0)

CaromStatus change_on_trial(CaromWorld *world, Trial *make, const void *context)
{
    CaromWorld *trial = NULL;
    CaromStatus status = carom_world_clone(world, &trial);
    if (status != CAROM_OK)
        return status;
    status = make(trial, context);
    if (status == CAROM_OK) {
        world_swap(world, trial);
        /* The caller may still be reading these. */
        SWAP(ImpactArray, world->ledger.impacts, trial->ledger.impacts);
    } else {
        SWAP(ProblemArray, world->problems, trial->problems);
        world->space.refusal = trial->space.refusal;
    }
    carom_world_destroy(trial);
    return status;
}
