/* Starting a world: place the fills, judge what touches or overlaps, and make the first
 * predictions. */
#include "physics/start.h"
#include "physics/broadphase/grid_size.h"
#include "physics/broadphase/prefetch.h"
#include "physics/broadphase/redundant.h"
#include "physics/collision/initial_gap.h"
#include "physics/collision/joints.h"
#include "physics/event_loop.h"
#include "physics/fill.h"
#include "physics/stepped.h"

#include <string.h>

enum { MOST_PROBLEMS = 21, MOST_INITIAL_GAPS = 8 * CAROM_MAX_BALLS, MOST_FOR_ONE_BALL = 1000 };

static void place_fills(CaromWorld *world)
{
    Random random = {world->def.seed};
    /* A world that takes over from another in mid-run must not repeat its random numbers. */
    uint64_t clock_bits = 0;
    memcpy(&clock_bits, &world->def.time, sizeof clock_bits);
    world->space.random = (Random){random_bits(&(Random){~world->def.seed}) ^ clock_bits};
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

static void judge_ball(CaromWorld *world, Id ball)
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
        /* The end of a floor's next segment is no support while the ball is over this one. */
        if (initial_gap != GAP_IGNORED && !gap.flat &&
            pair_is_hidden(&world->space, &pair, &gap, neighbours))
            continue;
        if (SPACE_PUSH(&world->space, world->space.initial_gaps,
                       (InitialGap){ball, other, initial_gap}))
            body->has_initial_gap = true;
    }
}

static CaromStatus judge_all(CaromWorld *world)
{
    world->grid.searches = world->grid.found = 0;
    for (Id ball = 0; ball < world->space.ball_count; ball++) {
        if (!world->def.allow_overlap && world->problems.count >= MOST_PROBLEMS)
            break;
        prefetch_in_order(&world->grid, ball);
        const size_t before = world->space.initial_gaps.count;
        if (body_of(&world->space, ball)->mode != MODE_ABSENT)
            judge_ball(world, ball);
        if (world->space.initial_gaps.count > MOST_INITIAL_GAPS ||
            world->space.initial_gaps.count - before > MOST_FOR_ONE_BALL)
            return CAROM_TOO_MANY;
    }
    if (world->problems.count == 0)
        return CAROM_OK;
    const CaromStatus first = world->problems.items[0].status;
    /* Attraction has no limit between things that pass through each other. */
    return first == CAROM_OVERLAP && world->def.allow_overlap && world->def.attraction == 0
               ? CAROM_OK
               : first;
}

static CaromStatus place_everything(CaromWorld *world)
{
    if (start_needs_extras(world) && !world_add_extras(world))
        return CAROM_NO_MEMORY;
    CaromStatus status = start_attraction(&world->space);
    status = status == CAROM_OK ? start_movers(world) : status;
    if (status != CAROM_OK)
        return status;
    start_arcs(&world->space);
    space_remove_vanished(&world->space, 0);
    redundant_fixtures_remove(&world->space);
    grid_size_for_start(&world->grid);
    if (world->space.out_of_memory)
        return CAROM_NO_MEMORY;
    place_fills(world);
    status = judge_all(world);
    return status == CAROM_OK ? start_links(world) : status;
}

CaromStatus carom_world_start(CaromWorld *world)
{
    const bool is_exact = world->def.integrator == CAROM_EXACT;
    if (world->stage != STAGE_BUILDING || (!is_exact && !stepped_can_run(&world->space)))
        return CAROM_INVALID;
    world->stage = STAGE_REFUSED;
    CaromStatus status = place_everything(world);
    if (status == CAROM_OK && !world->space.out_of_memory) {
        /* A stepped integrator moves a ball on after it has found its neighbours. */
        grid_size_for_running(&world->grid, is_exact ? 0 : 1);
        status = world->space.out_of_memory ? CAROM_NO_MEMORY : start_check_islands(world);
    }
    if (status == CAROM_OK && !world->space.out_of_memory) {
        if (is_exact)
            event_loop_start(world);
        else
            stepped_find_forces(world);
        world->stage = STAGE_RUNNING;
    }
    return world->space.out_of_memory ? CAROM_NO_MEMORY : status;
}

size_t carom_world_problems(const CaromWorld *world, const CaromProblem **problems)
{
    *problems = world->problems.items;
    return world->problems.count;
}
