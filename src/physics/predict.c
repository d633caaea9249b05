#include "physics/predict.h"

#include "physics/foresee.h"
#include "physics/slide.h"

/* A search that has not ended by then resumes at a look. */
enum { MOST_ADVANCES = 40 };

/* How far a pair that is ignored, or hidden at a joint, may move between looks, in radii. */
static const double BLIND_TRAVEL = 0.02;

/* A safe step for a pair that touches and needs nothing done yet. */
static double step_while_touching(const Pair *pair, const Gap *gap)
{
    const double opening = gap->acceleration + gap->swing;
    if (gap->speed < 0 && opening > 0 && gap->swing > 0)
        return -2 * gap->speed / opening; /* to the far side of a graze */
    if (gap->acceleration >= 0)
        return INFINITY;
    /* Back to the surface or, if the rebound will not clear an overlap, to the top of it. */
    const double depth = gap->width < -pair->tolerance ? -gap->width : 0;
    const double clearance = greater(square(gap->speed) + 2 * gap->acceleration * depth, 0);
    const double flight = (gap->speed + sqrt(clearance)) / -gap->acceleration;
    /* Swinging clear of a curve starts at no speed, so that step must risk the tolerance. */
    const bool is_pressed = opening < -PAIR_LEAST_PRESS * pair->pull;
    return is_pressed ? flight : greater(flight, sqrt(2 * pair->tolerance / -gap->acceleration));
}

/* Segments, pegs and balls are convex, so the motion along the present normal never overstates the
 * gap. Its first root is therefore a safe step: take it, find the new normal, and repeat. On a face
 * one step is exact, and elsewhere the correct digits double with each. */
static double time_to_meet(Pair pair, Gap gap, double horizon)
{
    const Motion start = pair.motion;
    double time = 0;
    bool was_apart = false;
    for (int advance = 0; advance < MOST_ADVANCES; advance++) {
        const PairState state = pair_state(&pair, &gap);
        if (state == PAIR_STRIKING && was_apart && gap.width > 0) /* the last digits */
            return time + lesser(gap.width / -gap.speed, time);
        /* A crowded pair may arrive gently, and must then be watched to its core. */
        if (state == PAIR_STRIKING || state == PAIR_PRESSED ||
            (pair.crowded && state != PAIR_APART))
            return time;
        was_apart = state == PAIR_APART;
        time += was_apart ? time_to_close(gap.width, gap.speed, gap.acceleration)
                          : step_while_touching(&pair, &gap);
        if (time >= horizon)
            return INFINITY;
        pair.motion = motion_after(start, time);
        gap = pair_gap(&pair);
    }
    return time;
}

/* A gentle pair in a crowd is the ticks' business until it sinks to the core. Past the core each
 * look allows a little more, so that time moves on even if the pair stays pressed. */
static double time_to_core(const Pair *pair, const Gap *gap)
{
    const double room = greater(gap->width + CROWD_CORE * pair->size, CROWD_GIVE * pair->size);
    return time_to_close(room, gap->speed, gap->acceleration);
}

static double when_pair_meets(const CaromWorld *world, Id ball, Id other, Neighbours neighbours,
                              double before)
{
    const Pair pair = pair_of(world, ball, other);
    const Gap gap = pair_gap(&pair);
    const PairState state = pair_state(&pair, &gap);
    if (pair.ignored || (state != PAIR_APART && pair_is_hidden(world, &pair, &gap, neighbours))) {
        const double depth = pair.ignored ? greater(-gap.width, 0) : 0;
        return after_now(world, time_to_travel(pair.motion, depth + BLIND_TRAVEL * pair.size));
    }
    if (state == PAIR_STRIKING || state == PAIR_PRESSED)
        return world->now;
    if (pair.crowded && (state == PAIR_TOUCHING || gap.speed >= -pair.gentle_speed))
        return after_now(world, time_to_core(&pair, &gap));
    return after_now(world, time_to_meet(pair, gap, before - world->now));
}

/* Whether two balls surely need no look within `span`: the commonest answer in a pile. */
static inline bool stay_clear(const CaromWorld *world, const Body *body, const Body *other,
                              Motion relative, double span)
{
    const double speed = rough_length(relative.velocity);
    const double travel = (speed + rough_length(relative.acceleration) * span / 2) * span;
    double limit = body->radius + other->radius + travel;
    if (body->mode == MODE_CROWDED && other->mode == MODE_CROWDED &&
        speed <= world->crowd.gentle_speed)
        limit -= CROWD_CORE * lesser(body->radius, other->radius);
    else
        limit *= PAIR_NEAR;
    return carom_dot(relative.position, relative.position) > square(limit);
}

static double when_balls_meet(const CaromWorld *world, Id ball, Motion motion, Id other,
                              double before)
{
    const Body *body = body_of(world, ball);
    const Body *other_body = body_of(world, other);
    const Motion relative = motion_relative(motion, motion_of(world, other));
    const double radii = body->radius + other_body->radius;
    if (!vec_is_zero(relative.acceleration)) {
        if (stay_clear(world, body, other_body, relative, before - world->now))
            return INFINITY;
    } else if (!will_meet_straight(relative.position, relative.velocity, radii)) {
        return INFINITY;
    } else if (!balls_are_near(relative.position, radii)) {
        return after_now(world, time_to_meet_straight(relative.position, relative.velocity, radii));
    }
    return when_pair_meets(world, ball, other, (Neighbours){0, 0}, before);
}

/* The earliest time before `soonest` at which the ball may meet one of these; else `soonest`. */
static double when_any_meets(CaromWorld *world, Id ball, Motion motion, Neighbours neighbours,
                             double soonest)
{
    const bool has_allowance = body_of(world, ball)->has_allowance;
    for (size_t i = 0; i < neighbours.count; i++) {
        const Id other = neighbour(world, neighbours, i);
        const double time = is_fixture(other) || has_allowance
                                ? when_pair_meets(world, ball, other, neighbours, soonest)
                                : when_balls_meet(world, ball, motion, other, soonest);
        if (time < soonest) {
            soonest = time;
            traits_of(world, ball)->partner = other;
        }
    }
    return soonest;
}

void predict_schedule(CaromWorld *world, Id ball, Motion motion, double look_time)
{
    /* The next tick predicts for every crowded ball anyway. */
    const double horizon =
        body_of(world, ball)->mode == MODE_CROWDED ? world->crowd.next_tick : INFINITY;
    const double crossing =
        world->now + grid_time_to_exit(&world->grid, body_of(world, ball), motion);
    const double time = lesser(look_time, crossing);
    traits_of(world, ball)->look_time = look_time;
    queue_set(&world->queue, ball, time < horizon ? time : INFINITY);
}

void predict(CaromWorld *world, Id ball, Neighbours neighbours)
{
    const Body *body = body_of(world, ball);
    if (body->has_allowance)
        allowance_review(world, ball);
    double soonest = INFINITY;
    if (body->mode == MODE_CROWDED)
        soonest = world->crowd.next_tick;
    else if (body->mode == MODE_SLIDING)
        soonest = after_now(world, slide_duration(world, ball));
    const Motion motion = motion_of(world, ball);
    predict_schedule(world, ball, motion, when_any_meets(world, ball, motion, neighbours, soonest));
}

void predict_nothing(CaromWorld *world, Id ball)
{
    const Body *body = body_of(world, ball);
    Traits *traits = traits_of(world, ball);
    const Motion motion = {body->position, body->velocity, traits->acceleration};
    const double tick = world->crowd.tick;
    const double travel =
        (rough_length(motion.velocity) + rough_length(motion.acceleration) * tick) * tick;
    if (grid_room_in_cell(&world->grid, body) > travel) {
        traits->look_time = world->crowd.next_tick;
        queue_set(&world->queue, ball, INFINITY);
    } else {
        predict_schedule(world, ball, motion, world->crowd.next_tick);
    }
}

void predict_all(CaromWorld *world)
{
    for (Id ball = 0; ball < world->bodies.count; ball++) {
        foresee_in_order(world, ball);
        if (body_of(world, ball)->mode != MODE_ASLEEP)
            predict(world, ball, neighbours_find_afresh(world, ball));
    }
}

void predict_on(CaromWorld *world, Id ball, Block ahead)
{
    IdList *list = &world->scratch.neighbours;
    list->count = 0;
    grid_neighbours(world, ball, ahead, list);
    const Motion motion = motion_of(world, ball);
    const Neighbours newcomers = {0, (uint32_t)list->count};
    predict_schedule(
        world, ball, motion,
        when_any_meets(world, ball, motion, newcomers, traits_of(world, ball)->look_time));
}
