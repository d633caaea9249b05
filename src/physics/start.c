/* Starting a world: place the fills, judge what touches or overlaps, and make the first
 * predictions. */
#include "physics/exact.h"
#include "physics/fill.h"
#include "physics/foresee.h"
#include "physics/grid_size.h"
#include "physics/pair.h"

enum { MOST_PROBLEMS = 21, MOST_ALLOWANCES = 8 * CAROM_MAX_BALLS, MOST_FOR_ONE_BALL = 1000 };

static void place_fills(CaromWorld *world)
{
    Random random = {world->def.seed};
    for (size_t i = 0; i < world->fills.count && world->problems.count < MOST_PROBLEMS; i++) {
        const Fill *fill = &world->fills.items[i];
        if (!fill_place(world, fill, &random))
            WORLD_PUSH(world, world->problems,
                       (CaromProblem){.status = CAROM_NO_ROOM, .ball = fill->first});
    }
}

/* The gap that the pair is to count as touching. */
static double starting_allowance(const CaromWorld *world, const Pair *pair, const Gap *gap)
{
    const double typed = TOUCHING_AT_START * pair->size + pair->tolerance;
    const double deepest =
        world->def.allow_overlap ? TOUCHING_IF_ALLOWED * pair->size + pair->tolerance : typed;
    if (gap->width < -deepest)
        return ALLOWANCE_IGNORED;
    if (fabs(gap->width) <= pair->tolerance || gap->width > typed)
        return 0;
    if (!pair->fixture)
        return gap->width < 0 && vec_is_zero(pair->motion.velocity) ? gap->width : 0;
    const bool pressed = gap->acceleration < -PAIR_LEAST_PRESS * pair->pull;
    return pressed && fabs(gap->speed) <= pair_typed_speed(pair) ? gap->width : 0;
}

static void report_overlap(CaromWorld *world, const Pair *pair, const Gap *gap)
{
    const size_t count = world->problems.count;
    const bool is_mirror = !pair->fixture && pair->other > pair->ball;
    if (is_mirror || count >= MOST_PROBLEMS ||
        (count > 0 && world->problems.items[count - 1].ball == pair->ball))
        return;
    WORLD_PUSH(world, world->problems,
               (CaromProblem){.status = CAROM_OVERLAP,
                              .ball = pair->ball,
                              .other_kind = kind_of(world, pair->other),
                              .other = public_index(world, pair->other),
                              .depth = -gap->width});
}

static void judge_ball(CaromWorld *world, Id ball)
{
    Body *body = body_of(world, ball);
    const Neighbours neighbours = neighbours_find_afresh(world, ball);
    for (size_t i = 0; i < neighbours.count; i++) {
        const Id other = neighbour(world, neighbours, i);
        if (!is_fixture(other) &&
            !balls_are_near(carom_sub(body->position, body_of(world, other)->position),
                            body->radius + body_of(world, other)->radius))
            continue;
        const Pair pair = pair_as_drawn(world, ball, other);
        const Gap gap = pair_gap(&pair);
        const double allowance = starting_allowance(world, &pair, &gap);
        world->starts_with_impact |=
            fabs(gap.width) <= pair.tolerance && gap.speed < -pair_typed_speed(&pair);
        if (allowance == ALLOWANCE_IGNORED)
            report_overlap(world, &pair, &gap);
        if (allowance == 0 || (allowance == ALLOWANCE_IGNORED && !world->def.allow_overlap))
            continue;
        /* The end of a floor's next segment is no support while the ball is over this one. */
        if (allowance != ALLOWANCE_IGNORED && !gap.flat &&
            pair_is_hidden(world, &pair, &gap, neighbours))
            continue;
        if (WORLD_PUSH(world, world->allowances, (Allowance){ball, other, allowance}))
            body->has_allowance = true;
    }
}

static CaromStatus judge_all(CaromWorld *world)
{
    world->grid.searches = world->grid.found = 0;
    for (Id ball = 0; ball < world->bodies.count; ball++) {
        if (!world->def.allow_overlap && world->problems.count >= MOST_PROBLEMS)
            break;
        foresee_in_order(world, ball);
        const size_t before = world->allowances.count;
        if (body_of(world, ball)->mode != MODE_UNPLACED)
            judge_ball(world, ball);
        if (world->allowances.count > MOST_ALLOWANCES ||
            world->allowances.count - before > MOST_FOR_ONE_BALL)
            return CAROM_TOO_MANY;
    }
    if (world->problems.count == 0)
        return CAROM_OK;
    const CaromStatus first = world->problems.items[0].status;
    return first == CAROM_OVERLAP && world->def.allow_overlap ? CAROM_OK : first;
}

CaromStatus carom_world_start(CaromWorld *world)
{
    if (world->stage != STAGE_BUILDING)
        return CAROM_INVALID;
    world->stage = STAGE_REFUSED;
    world_remove_vanished(world, 0);
    grid_size_for_start(world);
    if (world->out_of_memory)
        return CAROM_NO_MEMORY;
    place_fills(world);
    const CaromStatus status = judge_all(world);
    if (status == CAROM_OK) {
        grid_size_for_running(world);
        if (world->def.integrator == CAROM_EXACT)
            exact_start(world);
        world->stage = STAGE_RUNNING;
    }
    return world->out_of_memory ? CAROM_NO_MEMORY : status;
}

size_t carom_world_problems(const CaromWorld *world, const CaromProblem **problems)
{
    *problems = world->problems.items;
    return world->problems.count;
}
