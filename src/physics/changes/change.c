#include "physics/changes/change.h"

#include "physics/forces/expansion.h"
#include "physics/islands/mode.h"
#include "physics/objects/links.h"
#include "physics/objects/movers.h"
#include "physics/objects/placing.h"

bool change_begin(CaromWorld *world)
{
    if (world->stage == STAGE_STARTING || (is_running(world) && world->storage.has_run_out))
        return false;
    world->space.refusal.reason = CAROM_NO_REASON;
    if (is_running(world) && is_exact(world))
        world->space.now = clamp(reading_time(world), world->space.now, next_event_time(world));
    return true;
}

bool change_begin_running(CaromWorld *world)
{
    return is_running(world) && change_begin(world);
}

/* Waking bodies */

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
void change_wake_new(CaromWorld *world, Id body)
{
    Space *space = &world->space;
    if (is_running(world) && is_dynamic(space, body) &&
        dynamics_of(space, body)->participant == 0) {
        SPACE_PUSH(space, world->touched, (Touched){.body = body});
        dynamics_of(space, body)->participant = 1;
    }
}

static void wake_partner(void *world, Id body)
{
    change_wake_new(world, body);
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

void change_wake(CaromWorld *world, Id body)
{
    const Space *space = &world->space;
    const size_t first = world->touched.count;
    change_wake_new(world, body);
    for (size_t i = first; i < world->touched.count; i++) {
        const Id next = world->touched.items[i].body;
        space_visit_partners(space, next, wake_partner, world);
        if (body_of(space, next)->mode == MODE_SERIES)
            change_wake_new(world, path_of(space, next)->next);
    }
    for (size_t i = first; i < world->touched.count; i++)
        bring_up_to_date(world, &world->touched.items[i]);
}

void change_wake_all(CaromWorld *world)
{
    for (Id body = 0; body < world->space.bodies.count; body++)
        change_wake(world, body);
}

void change_wake_sources(CaromWorld *world)
{
    const Sources *const laws[] = {&world->space.masses, &world->space.charges};
    for (size_t i = 0; i < COUNT_OF(laws); i++)
        if (laws[i]->list.count > laws[i]->peg_count)
            change_wake(world, laws[i]->list.items[laws[i]->peg_count].id);
}

/* It leaves the balls that are near the fixture in `nearby`. */
void change_wake_near(CaromWorld *world, Id id)
{
    const Space *space = &world->space;
    const Fixture *fixture = fixture_of(space, id);
    const Fixture now = fixture_now(space, fixture);
    if ((fixture->mass > 0 && space->masses.constant > 0) || fixture->charge != 0)
        change_wake_all(world);
    query_balls(&world->grid, (Capsule){now.start, now.end, now.radius}, true, &world->nearby);
    for (size_t i = 0; i < world->nearby.count; i++) {
        const Id ball = world->nearby.items[i];
        if (fixture_distance(&now, motion_of(space, ball).position) <=
            (1 + TOUCHING_IF_ALLOWED) * body_of(space, ball)->radius)
            change_wake(world, ball);
    }
    for (size_t i = 0; i < space->links.count; i++)
        if (space->links.items[i].fixture == id)
            change_wake(world, space->links.items[i].ends[0]);
    change_wake(world, fixture->carrier);
    EACH_MOVER (mover, space)
        if (movers_meets(space, mover, fixture))
            change_wake(world, mover->body);
}

void change_wake_link(CaromWorld *world, const Link *link)
{
    EACH_END (body, &world->space, link)
        change_wake(world, body);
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

void change_remove_body(CaromWorld *world, Id body)
{
    world->ledger.work += forcing_of(&world->space, body)->work;
    mode_set_placed(&world->space, body, false);
    if (is_exact(world))
        queue_set(&world->space.queue, body, INFINITY);
}

void change_predict_all(CaromWorld *world)
{
    if (is_exact(world))
        predict_all(&world->scheduler, true);
}

CaromStatus change_rod_mass(CaromWorld *world, uint32_t index, double mass)
{
    Space *space = &world->space;
    Link *rod = &space->links.items[index];
    if (levers_anchored_legs(space, rod) == rod->leg_count &&
        space->movers.count + LEVER_HALVES > CAROM_MAX_MOVING)
        return links_refuse_for(world, CAROM_MANY_MOVING, rod->number);
    change_wake_link(world, rod);
    for (size_t i = 0; i < rod->leg_count; i++)
        if (is_mover(space, leg_of(space, rod, i)->a))
            change_release(world, leg_of(space, rod, i)->a);
    rod->mass = mass;
    levers_set_mass(world, index);
    for (size_t i = 0; i < rod->leg_count; i++)
        change_wake_new(world, leg_of(space, rod, i)->a);
    return CAROM_OK;
}

/* Putting in place what is waiting */

/* Gives the points their skins. A ball that is the largest yet may call for arcs to be cut. */
static void size_balls(CaromWorld *world)
{
    Space *space = &world->space;
    Waiting *waiting = &world->waiting;
    double largest = world->largest_radius;
    for (size_t i = 0; i < waiting->balls.count; i++) {
        Body *body = body_of(space, waiting->balls.items[i].ball);
        body->radius = body->is_point ? points_skin(space) : body->radius;
        largest = greater(largest, body->radius);
    }
    for (size_t i = 0; i < waiting->fills.count; i++)
        largest = greater(largest, body_of(space, waiting->fills.items[i].first)->radius);
    if (largest > world->largest_radius && arcs_halve(space, largest)) {
        change_wake_all(world);
        waiting->has_changed_walls = true;
    }
    world->largest_radius = largest;
}

/* Seats the balls that a fixture all but touches in its new place, and predicts again for the
 * others that are near it. */
static void seat_balls_near(CaromWorld *world, Id id)
{
    Space *space = &world->space;
    change_wake_near(world, id);
    for (size_t i = 0; i < world->nearby.count && !fixture_of(space, id)->gone; i++) {
        const Id ball = world->nearby.items[i];
        if (dynamics_of(space, ball)->participant != 0 && !is_in_pile(space, ball))
            initial_gap_seat(space, ball, id, neighbours_find_afresh(&world->grid, ball));
        else if (is_exact(world) && body_of(space, ball)->mode != MODE_ASLEEP)
            predict_after_crossing(&world->scheduler, ball,
                                   (Block){body_of(space, ball)->cell, body_of(space, ball)->cell});
    }
}

static void place_walls(CaromWorld *world)
{
    Space *space = &world->space;
    const IdList *moved = &world->waiting.moved_fixtures;
    /* A wall that was redundant may have lost the one that covered it. */
    EACH_FIXTURE (fixture, space)
        fixture->gone = fixture->is_removed;
    arcs_halve(space, world->largest_radius);
    space_remove_vanished(space, space->now);
    if (!is_running(world)) { /* there is no grid yet */
        redundant_fixtures_remove(space);
        return;
    }
    grid_relist_fixtures(&world->grid);
    bool any_moves = false;
    for (size_t i = 0; i < moved->count; i++) {
        any_moves |= fixture_moves(fixture_of(space, moved->items[i]));
        EACH_HALF (id, space, moved->items[i])
            seat_balls_near(world, id);
    }
    if (any_moves)
        change_predict_all(world);
}

/* Lists those that do not fit in the world's problems, and returns whether all do. */
static bool place_fills(CaromWorld *world)
{
    const Waiting *waiting = &world->waiting;
    Random random = {world->def.seed};
    size_t failures = 0;
    for (size_t i = 0; i < waiting->fills.count && failures < MOST_PROBLEMS; i++) {
        const Fill *fill = &waiting->fills.items[i];
        if (!fill_place(world, fill, &random)) {
            world->problems.count = failures++;
            SPACE_PUSH(
                &world->space, world->problems,
                (CaromProblem){CAROM_NO_ROOM, .ball = public_index(&world->space, fill->first)});
        }
        for (Id ball = fill->first; ball < fill->first + fill->count; ball++)
            change_wake_new(world, ball);
    }
    return failures == 0;
}

/* Makes the grid afresh, with the fills in it. */
static CaromStatus make_grid(CaromWorld *world)
{
    Grid *grid = &world->grid;
    grid_size_for_start(grid);
    CaromStatus status = place_fills(world) ? CAROM_OK : CAROM_NO_ROOM;
    if (!is_running(world))
        status = overlaps_check_start(world);
    if (status != CAROM_OK)
        return status;
    /* A stepped integrator moves a ball on after it has found its neighbours. */
    grid_size_for_running(grid, is_exact(world) ? 0 : 1);
    if (is_running(world))
        change_predict_all(world);
    return CAROM_OK;
}

/* The start checks all its balls for overlaps at once. Later ones were checked as they came. */
static CaromStatus place_balls(CaromWorld *world)
{
    Space *space = &world->space;
    Grid *grid = &world->grid;
    const Waiting *waiting = &world->waiting;
    /* A moving frame relies on what lay beyond its boundary when it was set up. */
    const bool upsets_frame =
        grid->frame.is_in_use && (waiting->balls.count > 0 || waiting->has_changed_walls);
    bool needs_grid = !is_running(world) || waiting->fills.count > 0 || upsets_frame;
    for (const NewBall *next = waiting->balls.items; next != ARRAY_END(waiting->balls); next++) {
        if (body_of(space, next->ball)->is_point)
            points_lift(world, next->ball, next->side);
        needs_grid = needs_grid || !grid_choose_level(grid, next->ball) ||
                     space->bodies.count > grid->levels[0].buckets.count;
        if (!needs_grid) {
            grid_locate(grid, next->ball);
            grid_insert(grid, next->ball);
        }
    }
    const CaromStatus status = needs_grid ? make_grid(world) : CAROM_OK;
    for (size_t i = 0; i < waiting->balls.count && is_running(world); i++)
        overlaps_seat_ball(world, waiting->balls.items[i].ball);
    return status;
}

static CaromStatus put_in_place(CaromWorld *world)
{
    Space *space = &world->space;
    const Waiting *waiting = &world->waiting;
    size_balls(world);
    if (waiting->has_changed_walls)
        place_walls(world);
    CaromStatus status = place_balls(world);
    for (size_t i = 0; i < waiting->links.count && status == CAROM_OK; i++) {
        const uint32_t link = waiting->links.items[i];
        status = links_connect(world, link);
        if (status == CAROM_OK && space->links.items[link].mass > 0)
            status = change_rod_mass(world, link, space->links.items[link].mass);
    }
    EACH_MOVER (mover, space)
        if (status == CAROM_OK && waiting->has_changed_walls &&
            (!is_running(world) || dynamics_of(space, mover->body)->participant != 0))
            movers_guide(space, mover);
    return status;
}

/* Setting things in motion */

typedef struct {
    Ledger *ledger;
    Id member;
} PileMember;

static void bring_into_pile(void *context, Id body)
{
    const PileMember *pile = context;
    if (is_dynamic(pile->ledger->space, body))
        mode_join_pile(pile->ledger, body, pile->member);
}

/* Bodies that are linked are all in one pile, or none of them is. */
static void choose_afresh(CaromWorld *world, Id body)
{
    if (pile_of(&world->space, body))
        space_visit_partners(&world->space, body, bring_into_pile,
                             &(PileMember){&world->ledger, body});
    event_loop_disturb(world, body);
}

/* Books the energy that the woken bodies have gained, and has them choose their motion. */
static CaromStatus resume_motion(CaromWorld *world)
{
    Space *space = &world->space;
    const Touched *const end = ARRAY_END(world->touched);
    if (world->touched.count > 0)
        space->fault = CAROM_OK; /* it will be found again if it still holds */
    for (const Touched *before = world->touched.items; before != end; before++) {
        const Id body = before->body;
        dynamics_of(space, body)->participant = 0;
        if (levers_is_loose_half(space, body)) {
            mode_release(&world->ledger, body);
            change_remove_body(world, body);
        }
        if (is_dynamic(space, body))
            world_refresh_body(world, body);
        if (body < space->forcing.count) /* its applied force does work from here on */
            space->forcing.items[body].origin = body_of(space, body)->position;
    }
    /* Another change at this instant may yet tie it to a mass, or remove it. */
    const Id lone = links_set_typical_masses(world);
    if (lone != NO_ID)
        space_stop(space, lone, CAROM_NO_MASS);
    for (const Touched *before = world->touched.items; before != end; before++) {
        const Touched after = energies_of(space, before->body);
        world->ledger.work += after.energy - before->energy;
        /* A pile counts what it stores against what it has lost: see islands/mode.c. */
        world->ledger.lost += after.stored_in_pile - before->stored_in_pile;
    }
    for (const Touched *before = world->touched.items; before != end && is_exact(world); before++)
        choose_afresh(world, before->body);
    world->starts_with_impact |= world->touched.count > 0;
    world->touched.count = 0;
    return links_check_waiting(world);
}

/* At the start no body has been woken, and there is no energy to book. */
static CaromStatus start_motion(CaromWorld *world)
{
    Space *space = &world->space;
    for (Id body = 0; body < space->forcing.count; body++)
        space->forcing.items[body].origin = body_of(space, body)->position;
    const Id lone = links_set_typical_masses(world);
    if (lone != NO_ID)
        return world_refuse(world,
                            (CaromProblem){CAROM_NO_MASS, .ball = public_index(space, lone)});
    const CaromStatus status = links_check_waiting(world);
    if (status == CAROM_OK && is_exact(world))
        event_loop_start(world);
    return status;
}

CaromStatus change_finish(CaromWorld *world)
{
    ledger_forget_past(&world->ledger);
    Space *space = &world->space;
    Waiting *waiting = &world->waiting;
    if (world->stage == STAGE_BUILDING)
        return CAROM_OK;
    const uint64_t cost = space->cost; /* carom_world_work is that of the last advance */
    CaromStatus status = put_in_place(world);
    if (status == CAROM_OK)
        status = is_running(world) ? resume_motion(world) : start_motion(world);
    if (status == CAROM_OK && !is_exact(world))
        stepped_find_forces(world);
    waiting->balls.count = waiting->fills.count = waiting->links.count = 0;
    waiting->moved_fixtures.count = waiting->enclosures.count = 0;
    waiting->has_changed_walls = false;
    space->cost = is_running(world) ? cost : space->cost;
    return change_end(world, status);
}

CaromStatus carom_world_start(CaromWorld *world)
{
    if (world->stage != STAGE_BUILDING)
        return CAROM_INVALID;
    if (setjmp(world->storage.escape))
        return CAROM_NO_MEMORY;
    world->storage.has_run_out = false;
    world->stage = STAGE_STARTING;
    world->waiting.has_changed_walls = true;
    const CaromStatus status = change_finish(world);
    ARRAY_FREE(world->waiting.balls); /* it may be huge */
    if (status == CAROM_OK)
        world->stage = STAGE_RUNNING;
    return status;
}

void change_back_up(CaromWorld *world)
{
    if (is_running(world) && carom_world_clone(world, &world->backup) != CAROM_OK)
        longjmp(world->storage.escape, 1); /* with the world unharmed */
}

CaromStatus change_end(CaromWorld *world, CaromStatus status)
{
    CaromWorld *backup = world->backup;
    if (backup && status != CAROM_OK)
        world_restore(world);
    carom_world_destroy(backup);
    world->backup = NULL;
    return status;
}
