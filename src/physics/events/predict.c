#include "physics/events/predict.h"

#include "physics/broadphase/prefetch.h"
#include "physics/collision/curved_impact.h"
#include "physics/collision/initial_gap.h"
#include "physics/collision/joints.h"
#include "physics/collision/time_of_impact.h"
#include "physics/contacts/slide.h"
#include "physics/groups/form.h"

/* How far a pair that is ignored, or hidden at a joint, may move between checks, in radii. */
static const double BLIND_TRAVEL = 0.02;

/* Whether their group holds them together, and so watches them itself. */
static bool is_held_by_group(const Scheduler *scheduler, Id ball, Id other)
{
    const Space *space = scheduler->space;
    const Ledger *ledger = scheduler->resting->ledger;
    if (body_of(space, ball)->mode != MODE_ON_PATH || !path_of(space, ball)->is_current)
        return false;
    for (uint32_t i = path_of(space, path_of(space, ball)->leader)->first_reaction; i != NO_LOAD;
         i = ledger->reactions.items[i].next) {
        const Constraint *contact = &ledger->reactions.items[i].constraint;
        if ((contact->a == ball && contact->other == other) ||
            (contact->a == other && contact->other == ball))
            return true;
    }
    return false;
}

static double when_pair_meets(const Scheduler *scheduler, Id ball, Id other, Neighbours neighbours,
                              double before)
{
    const Space *space = scheduler->space;
    const Pair pair = pair_of(space, ball, other);
    const Gap gap = pair_gap(&pair);
    const PairState state = pair_state(&pair, &gap);
    const bool is_curved = pair.on_path || (pair.fixture && pair.fixture->shape == SHAPE_ARC);
    if (state != PAIR_APART && pair.on_path && is_held_by_group(scheduler, ball, other))
        return INFINITY;
    if (pair.ignored || (state != PAIR_APART && pair_is_hidden(space, &pair, &gap, neighbours))) {
        const double depth = pair.ignored ? greater(-gap.width, 0) : 0;
        const double spread = spread_of(space, ball) + spread_of(space, body_behind(space, other));
        const double wait =
            time_to_close(depth + BLIND_TRAVEL * pair.size, -carom_length(pair.motion.velocity),
                          -carom_length(pair.motion.acceleration) - spread);
        return after_now(space,
                         is_curved && !pair.ignored && !pair.resting
                             ? lesser(wait, curved_time_of_impact(space, &pair, &gap, true, wait))
                             : wait);
    }
    /* A group has judged its pairs already. If one does press, it will soon be seen to sink. */
    if (state == PAIR_STRIKING || (state == PAIR_PRESSED && !pair.on_path))
        return space->now;
    if (pair.resting &&
        (state == PAIR_TOUCHING || (gap.speed >= -pair.restitution_threshold && !is_curved)))
        return after_now(space, time_to_sink(&pair, &gap));
    return after_now(
        space, is_curved ? curved_time_of_impact(space, &pair, &gap, false, before - space->now)
                         : time_of_impact(pair, gap, before - space->now));
}

/* The same as stay_clear, where either is on a path. */
static bool paths_stay_clear(const Space *space, Id ball, Id other, Motion relative, double span)
{
    const double distance = carom_length(relative.position);
    const double gap =
        distance - PAIR_NEAR * (body_of(space, ball)->radius + body_of(space, other)->radius);
    return gap > 0 && time_to_close(gap, carom_dot(relative.velocity, relative.position) / distance,
                                    carom_dot(relative.acceleration, relative.position) / distance -
                                        spread_of(space, ball) - spread_of(space, other)) >= span;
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

static double when_balls_meet(const Scheduler *scheduler, Id ball, Motion motion, Id other,
                              double before)
{
    const Space *space = scheduler->space;
    const Body *body = body_of(space, ball);
    const Body *other_body = body_of(space, other);
    const Motion relative = motion_relative(motion, motion_of(space, other));
    const double radii = body->radius + other_body->radius;
    if (body->mode == MODE_ON_PATH || other_body->mode == MODE_ON_PATH) {
        if (paths_stay_clear(space, ball, other, relative, before - space->now))
            return INFINITY;
    } else if (!vec_is_zero(relative.acceleration)) {
        if (stay_clear(space, body, other_body, relative, before - space->now))
            return INFINITY;
    } else if (!will_meet_straight(relative.position, relative.velocity, radii)) {
        return INFINITY;
    } else if (!balls_are_near(relative.position, radii)) {
        return after_now(space, time_to_meet_straight(relative.position, relative.velocity, radii));
    }
    return when_pair_meets(scheduler, ball, other, (Neighbours){.list = NULL}, before);
}

static double when_tree_is_met(const Scheduler *scheduler, Id ball, Motion motion,
                               Neighbours neighbours, double soonest)
{
    Space *space = scheduler->space;
    const Body *body = body_of(space, ball);
    const double reach =
        body->radius * (1 + (body->has_initial_gap ? TOUCHING_AT_START : GAP_NOISE));
    TreeSearch search = {&scheduler->grid->tree, motion, reach, spread_of(space, ball), .depth = 1};
    for (Id other = 0; (other = fixture_tree_next(&search, soonest - space->now)) != NO_ID;
         space->work += 8) {
        const double time = fixture_of(space, other)->gone
                                ? INFINITY
                                : when_pair_meets(scheduler, ball, other, neighbours, soonest);
        if (time < soonest) {
            soonest = time;
            traits_of(space, ball)->partner = other;
        }
    }
    return soonest;
}

/* The earliest time before `soonest` at which the ball may meet one of these; else `soonest`. */
static double when_any_meets(const Scheduler *scheduler, Id ball, Motion motion,
                             Neighbours neighbours, double soonest)
{
    const Space *space = scheduler->space;
    const bool has_initial_gap = body_of(space, ball)->has_initial_gap;
    for (size_t i = 0; i < neighbours.count; i++) {
        const Id other = neighbour(neighbours, i);
        if (neighbours.uses_tree && is_fixture(other) && !fixture_of(space, other)->moves)
            continue;
        const double time = is_fixture(other) || has_initial_gap
                                ? when_pair_meets(scheduler, ball, other, neighbours, soonest)
                                : when_balls_meet(scheduler, ball, motion, other, soonest);
        if (time < soonest) {
            soonest = time;
            traits_of(space, ball)->partner = other;
        }
    }
    return neighbours.uses_tree ? when_tree_is_met(scheduler, ball, motion, neighbours, soonest)
                                : soonest;
}

void predict_schedule(Scheduler *scheduler, Id ball, Motion motion, double check_time)
{
    /* The next step predicts for every resting ball anyway. */
    const double horizon = body_of(scheduler->space, ball)->mode == MODE_RESTING
                               ? scheduler->resting->next_step
                               : INFINITY;
    const double crossing =
        is_carrier(scheduler->space, ball)
            ? INFINITY
            : scheduler->space->now +
                  grid_time_to_exit(scheduler->grid, body_of(scheduler->space, ball), motion);
    const double time = lesser(check_time, crossing);
    assert(time >= scheduler->space->now);
    traits_of(scheduler->space, ball)->check_time = check_time;
    queue_set(&scheduler->queue, ball, time < horizon ? time : INFINITY);
}

/* A piston whose motion has changed may now reach any ball sooner. A prediction that has become too
 * early does no harm. */
static void predict_for_piston(Scheduler *scheduler, Id piston)
{
    Space *space = scheduler->space;
    const Id face = space->movers.items[piston - space->ball_count].first_fixture;
    const Fixture *segment = fixture_of(space, face);
    const Motion own = motion_of(space, piston);
    const double spread = spread_of(space, piston);
    for (Id ball = 0; ball < space->ball_count && !segment->gone; ball++) {
        const Body *body = body_of(space, ball);
        /* A ball looks at the piston again when it changes cell, which one on a curve may not do.
         */
        const double known =
            lesser(body->curving ? traits_of(space, ball)->check_time
                                 : queue_time(&scheduler->queue, ball),
                   body->mode == MODE_RESTING ? scheduler->resting->next_step : INFINITY);
        const Motion motion = motion_of(space, ball);
        const Motion relative = motion_relative(motion, own);
        double distance = 0;
        const Vec normal = line_normal(segment, relative.position, &distance);
        const double span = known - space->now;
        const double approach =
            greater(-carom_dot(relative.velocity, normal), 0) +
            greater(spread + spread_of(space, ball) - carom_dot(relative.acceleration, normal), 0) *
                span / 2;
        if (distance - (1 + TOUCHING_AT_START) * body->radius > approach * span)
            continue;
        const double time =
            when_pair_meets(scheduler, ball, face, (Neighbours){.list = NULL}, known);
        if (time < known)
            predict_schedule(scheduler, ball, motion, time);
    }
    space->work += space->ball_count / 4;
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
    else if (group_is_due(scheduler->space, ball))
        soonest = scheduler->space->now;
    else if (body->mode == MODE_ON_PATH)
        soonest = path_of(scheduler->space, ball)->end;
    if (is_carrier(scheduler->space, ball))
        predict_for_piston(scheduler, ball);
    const Motion motion = motion_of(scheduler->space, ball);
    predict_schedule(scheduler, ball, motion,
                     when_any_meets(scheduler, ball, motion, neighbours, soonest));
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

/* Only a wall that moves will not look out for a sleeper. */
static void predict_for_sleeper(Scheduler *scheduler, Id sleeper)
{
    const Space *space = scheduler->space;
    double soonest = INFINITY;
    for (size_t i = 0; i < space->moving_fixtures.count && !is_carrier(space, sleeper); i++) {
        const Id wall = space->moving_fixtures.items[i];
        if (!fixture_of(space, wall)->gone &&
            body_of(space, fixture_of(space, wall)->carrier)->mode != MODE_ASLEEP)
            soonest = lesser(soonest, when_pair_meets(scheduler, sleeper, wall,
                                                      (Neighbours){.list = NULL}, soonest));
    }
    traits_of(space, sleeper)->check_time = soonest;
    queue_set(&scheduler->queue, sleeper, soonest);
}

void predict_all(Scheduler *scheduler)
{
    for (Id ball = 0; ball < scheduler->space->bodies.count; ball++) {
        prefetch_in_order(scheduler->grid, ball);
        if (body_of(scheduler->space, ball)->mode == MODE_ASLEEP)
            predict_for_sleeper(scheduler, ball);
        else if (is_dynamic(scheduler->space, ball))
            predict(scheduler, ball, neighbours_find_afresh(scheduler->grid, ball));
    }
}

void predict_on(Scheduler *scheduler, Id ball, Block ahead)
{
    scheduler->grid->neighbours.count = 0;
    const Neighbours newcomers = neighbours_in(scheduler->grid, ball, ahead);
    const Motion motion = motion_of(scheduler->space, ball);
    predict_schedule(scheduler, ball, motion,
                     when_any_meets(scheduler, ball, motion, newcomers,
                                    traits_of(scheduler->space, ball)->check_time));
}

/* A sleeper has no event, so those who might strike it must predict that for themselves. */
static void retire(Scheduler *scheduler, Id sleeper, Neighbours neighbours)
{
    predict_for_sleeper(scheduler, sleeper);
    if (is_carrier(scheduler->space, sleeper))
        predict_for_piston(scheduler, sleeper);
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
