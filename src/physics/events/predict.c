#include "physics/events/predict.h"

#include "physics/broadphase/prefetch.h"
#include "physics/collision/initial_gap.h"
#include "physics/collision/time_of_impact.h"
#include "physics/contacts/slide.h"

/* How far a pair that is ignored, or hidden at a joint, may move between checks, in radii. */
static const double BLIND_TRAVEL = 0.02;

static double when_pair_meets(const Space *space, Id ball, Id other, Neighbours neighbours,
                              double before)
{
    const Pair pair = pair_of(space, ball, other);
    const Gap gap = pair_gap(&pair);
    const PairState state = pair_state(&pair, &gap);
    if (pair.ignored || (state != PAIR_APART && pair_is_hidden(space, &pair, &gap, neighbours))) {
        const double depth = pair.ignored ? greater(-gap.width, 0) : 0;
        return after_now(space, time_to_travel(pair.motion, depth + BLIND_TRAVEL * pair.size));
    }
    if (state == PAIR_STRIKING || state == PAIR_PRESSED)
        return space->now;
    if (pair.resting && (state == PAIR_TOUCHING || gap.speed >= -pair.restitution_threshold))
        return after_now(space, time_to_sink(&pair, &gap));
    return after_now(space, time_of_impact(pair, gap, before - space->now));
}

/* Whether two balls surely need no check within `span`: the commonest answer in a pile. */
static inline bool stay_clear(const Space *space, const Body *body, const Body *other,
                              Motion relative, double span)
{
    const double speed = rough_length(relative.velocity);
    const double travel = (speed + rough_length(relative.acceleration) * span / 2) * span;
    double limit = body->radius + other->radius + travel;
    if (body->mode == MODE_RESTING && other->mode == MODE_RESTING &&
        speed <= space->restitution_threshold)
        limit -= MAX_PENETRATION * lesser(body->radius, other->radius);
    else
        limit *= PAIR_NEAR;
    return carom_dot(relative.position, relative.position) > square(limit);
}

static double when_balls_meet(const Space *space, Id ball, Motion motion, Id other, double before)
{
    const Body *body = body_of(space, ball);
    const Body *other_body = body_of(space, other);
    const Motion relative = motion_relative(motion, motion_of(space, other));
    const double radii = body->radius + other_body->radius;
    if (!vec_is_zero(relative.acceleration)) {
        if (stay_clear(space, body, other_body, relative, before - space->now))
            return INFINITY;
    } else if (!will_meet_straight(relative.position, relative.velocity, radii)) {
        return INFINITY;
    } else if (!balls_are_near(relative.position, radii)) {
        return after_now(space, time_to_meet_straight(relative.position, relative.velocity, radii));
    }
    return when_pair_meets(space, ball, other, (Neighbours){.list = NULL}, before);
}

static double when_tree_is_met(const Grid *grid, Id ball, Motion motion, Neighbours neighbours,
                               double soonest)
{
    Space *space = grid->space;
    const Body *body = body_of(space, ball);
    const double reach =
        body->radius * (1 + (body->has_initial_gap ? TOUCHING_AT_START : GAP_NOISE));
    TreeSearch search = {&grid->tree, motion, reach, .depth = 1};
    for (Id other = 0; (other = fixture_tree_next(&search, soonest - space->now)) != NO_ID;
         space->work += 8) {
        const double time = fixture_of(space, other)->gone
                                ? INFINITY
                                : when_pair_meets(space, ball, other, neighbours, soonest);
        if (time < soonest) {
            soonest = time;
            traits_of(space, ball)->partner = other;
        }
    }
    return soonest;
}

/* The earliest time before `soonest` at which the ball may meet one of these; else `soonest`. */
static double when_any_meets(const Grid *grid, Id ball, Motion motion, Neighbours neighbours,
                             double soonest)
{
    const Space *space = grid->space;
    const bool has_initial_gap = body_of(space, ball)->has_initial_gap;
    for (size_t i = 0; i < neighbours.count; i++) {
        const Id other = neighbour(neighbours, i);
        if (neighbours.uses_tree && is_fixture(other))
            continue;
        const double time = is_fixture(other) || has_initial_gap
                                ? when_pair_meets(space, ball, other, neighbours, soonest)
                                : when_balls_meet(space, ball, motion, other, soonest);
        if (time < soonest) {
            soonest = time;
            traits_of(space, ball)->partner = other;
        }
    }
    return neighbours.uses_tree ? when_tree_is_met(grid, ball, motion, neighbours, soonest)
                                : soonest;
}

void predict_schedule(Scheduler *scheduler, Id ball, Motion motion, double check_time)
{
    /* The next step predicts for every resting ball anyway. */
    const double horizon = body_of(scheduler->space, ball)->mode == MODE_RESTING
                               ? scheduler->resting->next_step
                               : INFINITY;
    const double crossing =
        scheduler->space->now +
        grid_time_to_exit(scheduler->grid, body_of(scheduler->space, ball), motion);
    const double time = lesser(check_time, crossing);
    assert(time >= scheduler->space->now);
    traits_of(scheduler->space, ball)->check_time = check_time;
    queue_set(&scheduler->queue, ball, time < horizon ? time : INFINITY);
}

void predict(Scheduler *scheduler, Id ball, Neighbours neighbours)
{
    const Body *body = body_of(scheduler->space, ball);
    if (body->has_initial_gap)
        initial_gap_review(scheduler->space, ball);
    double soonest = INFINITY;
    if (body->mode == MODE_RESTING)
        soonest = scheduler->resting->next_step;
    else if (body->mode == MODE_SLIDING)
        soonest = after_now(scheduler->space, slide_duration(scheduler->space, ball));
    const Motion motion = motion_of(scheduler->space, ball);
    predict_schedule(scheduler, ball, motion,
                     when_any_meets(scheduler->grid, ball, motion, neighbours, soonest));
}

/* For a resting ball, up to date, that is known to meet nothing before the next step. */
static void predict_nothing(Scheduler *scheduler, Id ball)
{
    const Body *body = body_of(scheduler->space, ball);
    Traits *traits = traits_of(scheduler->space, ball);
    const Motion motion = {body->position, body->velocity, traits->acceleration};
    const double step = scheduler->resting->step;
    const double travel =
        (rough_length(motion.velocity) + rough_length(motion.acceleration) * step) * step;
    if (!scheduler->grid->frame.is_in_use && grid_room_in_cell(scheduler->grid, body) > travel) {
        traits->check_time = scheduler->resting->next_step;
        queue_set(&scheduler->queue, ball, INFINITY);
    } else {
        predict_schedule(scheduler, ball, motion, scheduler->resting->next_step);
    }
}

void predict_all(Scheduler *scheduler)
{
    for (Id ball = 0; ball < scheduler->space->bodies.count; ball++) {
        prefetch_in_order(scheduler->grid, ball);
        if (body_of(scheduler->space, ball)->mode != MODE_ASLEEP)
            predict(scheduler, ball, neighbours_find_afresh(scheduler->grid, ball));
    }
}

void predict_on(Scheduler *scheduler, Id ball, Block ahead)
{
    scheduler->grid->neighbours.count = 0;
    const Neighbours newcomers = neighbours_in(scheduler->grid, ball, ahead);
    const Motion motion = motion_of(scheduler->space, ball);
    predict_schedule(scheduler, ball, motion,
                     when_any_meets(scheduler->grid, ball, motion, newcomers,
                                    traits_of(scheduler->space, ball)->check_time));
}

/* A sleeper has no event, so those who might strike it must predict that for themselves. */
static void retire(Scheduler *scheduler, Id sleeper, Neighbours neighbours)
{
    queue_set(&scheduler->queue, sleeper, INFINITY);
    for (size_t i = 0; i < neighbours.count; i++) {
        const Id other = neighbour(neighbours, i);
        if (!is_fixture(other) && body_of(scheduler->space, other)->mode != MODE_ASLEEP)
            predict_check_now(scheduler, other);
    }
}

void predict_after_step(Scheduler *scheduler, const ContactStep *step)
{
    const RestingSet *resting = scheduler->resting;
    for (size_t i = 0; i < resting->members.count; i++) {
        const Id ball = resting->members.items[i].ball;
        if (body_of(scheduler->space, ball)->mode == MODE_ASLEEP)
            continue;
        if (step_is_calm(step, i))
            predict_nothing(scheduler, ball);
        else
            predict(scheduler, ball, step->nodes.items[i].neighbours);
    }
    for (size_t i = 0; i < resting->members.count; i++)
        if (body_of(scheduler->space, resting->members.items[i].ball)->mode == MODE_ASLEEP)
            retire(scheduler, resting->members.items[i].ball, step->nodes.items[i].neighbours);
}
