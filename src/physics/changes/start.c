/* Starting a world: place the fills, judge what touches or overlaps, and make the first
 * predictions. */
#include "physics/broadphase/cells.h"
#include "physics/broadphase/fixture_tree.h"
#include "physics/broadphase/grid_size.h"
#include "physics/changes/build.h"
#include "physics/collision/initial_gap.h"
#include "physics/objects/arcs.h"
#include "physics/objects/levers.h"
#include "physics/objects/links.h"
#include "physics/objects/movers.h"
#include "physics/objects/points.h"
#include "physics/objects/sources.h"
#include "physics/world/event_loop.h"
#include "physics/world/fill.h"
#include "physics/world/stepped.h"

enum { MOST_PROBLEMS = 21, MOST_INITIAL_GAPS = 8 * CAROM_MAX_BALLS, MOST_FOR_ONE_BALL = 1000 };

static void place_fills(CaromWorld *world)
{
    Random random = {world->def.seed};
    for (size_t i = 0; i < world->fills.count && world->problems.count < MOST_PROBLEMS; i++) {
        const Fill *fill = &world->fills.items[i];
        if (!fill_place(&world->grid, fill, &random))
            SPACE_PUSH(&world->space, world->problems,
                       (CaromProblem){.status = CAROM_NO_ROOM, .ball = fill->first});
    }
}

static void report_overlap(CaromWorld *world, const Pair *pair, const Gap *gap)
{
    const size_t count = world->problems.count;
    const bool is_mirror = !pair->fixture && pair->other > pair->ball;
    if (is_mirror || count >= MOST_PROBLEMS ||
        (count > 0 && world->problems.items[count - 1].ball == pair->ball))
        return;
    SPACE_PUSH(&world->space, world->problems,
               (CaromProblem){.status = CAROM_OVERLAP,
                              .ball = pair->ball,
                              .other_kind = kind_of(&world->space, pair->other),
                              .other = public_index(&world->space, pair->other),
                              .depth = -gap->width});
}

/* `may_seat` is whether a small gap counts as touching. */
static void judge_ball(CaromWorld *world, Id ball, bool may_seat)
{
    Body *body = body_of(&world->space, ball);
    const Neighbours neighbours = neighbours_find_afresh(&world->grid, ball);
    for (size_t i = 0; i < neighbours.count; i++) {
        const Id other = neighbour(neighbours, i);
        if (!is_fixture(other) &&
            !balls_are_near(carom_sub(body->position, body_of(&world->space, other)->position),
                            body->radius + body_of(&world->space, other)->radius))
            continue;
        const Pair pair = pair_as_drawn(&world->space, ball, other);
        const Gap gap = pair_gap(&pair);
        const double initial_gap = initial_gap_for(&pair, &gap, world->def.allow_overlap);
        world->starts_with_impact |=
            fabs(gap.width) <= pair.tolerance && gap.speed < -pair_typed_speed(&pair);
        if (initial_gap == GAP_IGNORED)
            report_overlap(world, &pair, &gap);
        if (initial_gap == 0 || (initial_gap == GAP_IGNORED && !world->def.allow_overlap))
            continue;
        if (initial_gap != GAP_IGNORED &&
            !(may_seat && initial_gap_counts(&world->space, &pair, &gap, neighbours)))
            continue;
        if (SPACE_PUSH(&world->space, world->space.initial_gaps,
                       (InitialGap){ball, other, initial_gap}))
            body->has_initial_gap = true;
    }
}

static CaromStatus judge_all(CaromWorld *world)
{
    size_t seated = 0;
    world->grid.searches = world->grid.found = 0;
    for (Id ball = 0; ball < world->space.ball_count; ball++) {
        if (!world->def.allow_overlap && world->problems.count >= MOST_PROBLEMS)
            break;
        prefetch_in_order(&world->grid, ball);
        const size_t before = world->space.initial_gaps.count;
        const bool is_seated = seated < world->seated.count && world->seated.items[seated] == ball;
        seated += is_seated;
        if (body_of(&world->space, ball)->mode != MODE_ABSENT)
            judge_ball(world, ball, is_seated || !world->def.exact_touching);
        if (world->space.initial_gaps.count > before)
            qsort(&world->space.initial_gaps.items[before],
                  world->space.initial_gaps.count - before, sizeof(InitialGap), initial_gap_order);
        if (world->space.initial_gaps.count > MOST_INITIAL_GAPS ||
            world->space.initial_gaps.count - before > MOST_FOR_ONE_BALL)
            return space_refuse(&world->space, CAROM_MANY_OVERLAPS, ball);
    }
    if (world->problems.count == 0)
        return CAROM_OK;
    const CaromStatus first = world->problems.items[0].status;
    /* An inverse square has no limit between things that pass through each other. */
    return first == CAROM_OVERLAP && world->def.allow_overlap && world->def.attraction == 0 &&
                   world->space.charges.list.count < 2
               ? CAROM_OK
               : first;
}

static bool needs_forcing(const CaromWorld *world)
{
    const Space *space = &world->space;
    bool needs = space->forcing.count + space->links.count + space->movers.count > 0 ||
                 world->def.attraction > 0;
    for (size_t i = 0; i < space->fixtures.count; i++)
        needs |= fixture_needs_forcing(&space->fixtures.items[i]);
    return needs;
}

static void find_body(const Space *space, Id *id)
{
    if (*id != NO_ID && *id >= FIRST_FIXTURE)
        *id = space->movers.items[*id - FIRST_FIXTURE].body;
}

static void give_links_their_movers(const Space *space)
{
    for (size_t i = 0; i < space->links.count; i++) {
        find_body(space, &space->links.items[i].ends[0]);
        find_body(space, &space->links.items[i].ends[1]);
    }
    for (size_t i = 0; i < space->legs.count; i++) {
        find_body(space, &space->legs.items[i].leg.a);
        find_body(space, &space->legs.items[i].leg.b);
    }
}

static CaromStatus start_movers(CaromWorld *world)
{
    Space *space = &world->space;
    for (size_t i = 0; i < space->movers.count; i++)
        if (!movers_add_body(world, &space->movers.items[i]))
            return CAROM_NO_MEMORY;
    for (Id i = 0; i < space->fixtures.count; i++) {
        const Fixture *fixture = &space->fixtures.items[i];
        if (fixture->carrier == NO_ID)
            continue;
        Mover *mover = &space->movers.items[fixture->carrier];
        if (!movers_can_carry(mover, fixture))
            return CAROM_INVALID;
        movers_load(world, mover, FIRST_FIXTURE + i);
    }
    for (size_t i = 0; i < space->movers.count; i++) {
        Mover *mover = &space->movers.items[i];
        if (mover->first_fixture == NO_ID && mover->def.drive != CAROM_DRIVE_POSITION)
            return CAROM_INVALID;
        if (mover->first_fixture == NO_ID)
            movers_place_point(world, mover);
    }
    give_links_their_movers(space);
    return space->moving_fixtures.count > CAROM_MAX_MOVING
               ? space_refuse(space, CAROM_MANY_MOVING,
                              space->moving_fixtures.items[CAROM_MAX_MOVING])
               : CAROM_OK;
}

static bool is_snapping(const Space *space, const Link *link)
{
    bool snaps = false;
    for (size_t i = 0; i < link_constraint_count(space, link); i++) {
        const Constraint next = link_constraint(space, link, i, space->now);
        snaps |= (next.is_two_sided || next.gap <= next.tolerance) &&
                 (next.is_two_sided ? fabs(next.speed) : -next.speed) >
                     constraint_resting_speed(space, &next, TYPED_REST);
    }
    return snaps;
}

static CaromStatus start_links(CaromWorld *world)
{
    Space *space = &world->space;
    for (Id body = 0; body < space->forcing.count; body++)
        space->forcing.items[body].origin = body_of(space, body)->position;
    for (uint32_t i = 0; i < space->public_links.count; i++) {
        const CaromStatus status = links_measure(world, &space->links.items[i]);
        if (status != CAROM_OK)
            return status;
        world->starts_with_impact |= is_snapping(space, &space->links.items[i]);
        links_connect(world, i);
        if (space->links.items[i].mass > 0)
            levers_set_mass(world, i);
    }
    for (size_t i = 0; i < space->movers.count; i++)
        movers_guide(space, &space->movers.items[i]);
    for (Id ball = 0;
         ball < space->ball_count && space->formulas.count > 0 && space->forcing.count > 0;
         ball++) {
        const CaromForcesDef forces = forcing_of(space, ball)->forces;
        if (!links_have_room_for_names(world, ball, 1, &forces))
            return space_refuse(space, CAROM_MANY_NAMED, ball);
        links_tie_to_named(space, ball);
    }
    const Id lone = massless_find_scales(world);
    if (lone == NO_ID)
        return CAROM_OK;
    world->problems.count = 0;
    SPACE_PUSH(space, world->problems, (CaromProblem){CAROM_NO_MASS, .ball = lone});
    return CAROM_NO_MASS;
}

/* The members of each are marked as seen, in their `participant`. */
static CaromStatus check_islands(CaromWorld *world)
{
    const Space *space = &world->space;
    CaromStatus status = CAROM_OK;
    for (uint32_t i = 0; i < space->public_links.count && status == CAROM_OK; i++) {
        if (dynamics_of(space, space->links.items[i].ends[0])->participant != 0)
            continue;
        status = links_check_island(world, &space->links.items[i]);
        EACH_PARTICLE (particle, &world->island.series)
            dynamics_of(space, particle->body)->participant = 1;
    }
    for (Id body = 0; body < space->bodies.count && space->links.count > 0; body++)
        dynamics_of(space, body)->participant = 0;
    return status;
}

static CaromStatus place_everything(CaromWorld *world)
{
    Space *space = &world->space;
    if (needs_forcing(world) && !world_give_forcing(world))
        return CAROM_NO_MEMORY;
    for (size_t i = 0; i < world->points.count; i++)
        body_of(space, world->points.items[i].ball)->radius = points_skin(space, (Vec){0, 0});
    for (Id ball = 0; ball < space->ball_count; ball++)
        world->largest_radius = greater(world->largest_radius, body_of(space, ball)->radius);
    CaromStatus status = sources_list(space);
    status = status == CAROM_OK ? start_movers(world) : status;
    if (status != CAROM_OK)
        return status;

    arcs_halve(space, world->largest_radius);
    space_remove_vanished(space, 0);
    redundant_fixtures_remove(space);
    for (size_t i = 0; i < world->points.count; i++)
        points_lift(space, world->points.items[i].ball, world->points.items[i].side);
    grid_size_for_start(&world->grid);
    if (space->out_of_memory)
        return CAROM_NO_MEMORY;
    place_fills(world);
    status = judge_all(world);
    return status == CAROM_OK ? start_links(world) : status;
}

CaromStatus carom_world_start(CaromWorld *world)
{
    if (world->stage != STAGE_BUILDING ||
        (!is_exact(world) && stepped_check(&world->space) != CAROM_OK))
        return CAROM_INVALID;
    world->stage = STAGE_REFUSED;
    CaromStatus status = place_everything(world);
    if (status == CAROM_OK && !world->space.out_of_memory) {
        /* A stepped integrator moves a ball on after it has found its neighbours. */
        grid_size_for_running(&world->grid, is_exact(world) ? 0 : 1);
        status = world->space.out_of_memory ? CAROM_NO_MEMORY : check_islands(world);
    }
    if (status == CAROM_OK && !world->space.out_of_memory) {
        if (is_exact(world))
            event_loop_start(world);
        else
            stepped_find_forces(world);
        world->stage = STAGE_RUNNING;
    }
    return world->space.out_of_memory ? CAROM_NO_MEMORY : status;
}

CaromRefusal carom_world_refusal(const CaromWorld *world)
{
    return world->space.refusal;
}

size_t carom_world_problems(const CaromWorld *world, const CaromProblem **problems)
{
    *problems = world->problems.items;
    return world->problems.count;
}
