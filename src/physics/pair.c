#include "physics/pair.h"

#include <float.h>

/* Rebound speeds at which a pressed pair comes to rest, in units of sqrt(acceleration * radius).
 * Lossy bounces on a face die out so fast that they can be followed almost to the end. */
static const double REST_LOSSY = 1e-7;
static const double REST_ELASTIC = 1e-4;
static const double REST_CURVED = 1e-3;
static const double NEARLY_ELASTIC = 0.95;

/* How large the numbers are that place a fixture, as far as they bear on a ball here. Away from its
 * ends, a level or upright segment is as sharp however long it is. */
static double coordinate_scale(const Fixture *fixture, Vec position, double reach)
{
    const double whole = rough_length(fixture->start) + fixture->length;
    const double to_end = lesser(rough_length(carom_sub(position, fixture->start)),
                                 rough_length(carom_sub(position, fixture->end)));
    if (is_peg(fixture) || to_end < 4 * reach + 1e-12 * whole)
        return whole;
    const Vec direction = fixture->direction;
    return fabs(direction.y * fixture->start.x) + fabs(direction.x * fixture->start.y) +
           2 * fabs(direction.x * direction.y) * fixture->length;
}

Pair pair_as_drawn(const CaromWorld *world, Id ball, Id other)
{
    const Body *body = body_of(world, ball);
    Pair pair = {.ball = ball, .other = other, .motion = motion_of(world, ball)};
    pair.surface = pair_surface(world, ball, other);
    pair.pull = rough_length(traits_of(world, ball)->pull);
    pair.crowded = body->mode == MODE_CROWDED;
    double place = rough_length(body->position);
    double speed = rough_length(pair.motion.velocity);

    if (is_fixture(other)) {
        pair.fixture = fixture_of(world, other);
        pair.reach = body->radius + pair.fixture->radius;
        pair.size =
            is_peg(pair.fixture) ? lesser(body->radius, pair.fixture->radius) : body->radius;
        place += coordinate_scale(pair.fixture, pair.motion.position, pair.reach);
    } else {
        const Body *other_body = body_of(world, other);
        const Motion other_motion = motion_of(world, other);
        pair.motion = motion_relative(pair.motion, other_motion);
        pair.reach = body->radius + other_body->radius;
        pair.size = lesser(body->radius, other_body->radius);
        pair.pull += rough_length(traits_of(world, other)->pull);
        pair.crowded &= other_body->mode == MODE_CROWDED;
        place += rough_length(other_body->position);
        speed += rough_length(other_motion.velocity);
    }
    /* Places and the clock are both rounded, and a rounded clock misplaces a moving ball. */
    pair.tolerance =
        1e-11 * pair.size + 4 * DBL_EPSILON * (place + pair.reach + speed * world->now);
    pair.speed_noise = 1e-13 * speed;
    pair.gentle_speed = pair.crowded ? world->crowd.gentle_speed : 0;
    if (pair.pull > 0)
        pair.speed_noise += 4 * DBL_EPSILON * world->now * rough_length(pair.motion.acceleration);
    return pair;
}

double pair_typed_speed(const Pair *pair)
{
    return 1e-3 * carom_length(pair->motion.velocity) + 3e-3 * sqrt(pair->pull * pair->size);
}

static Pair pair_with_allowance(const CaromWorld *world, Id ball, Id other)
{
    Pair pair = pair_as_drawn(world, ball, other);
    const double allowance = allowance_of(world, ball, other);
    pair.ignored = allowance == ALLOWANCE_IGNORED;
    pair.reach += pair.ignored ? 0 : allowance;
    if (world->now == 0 && pair.fixture && allowance != 0)
        pair.speed_noise = pair_typed_speed(&pair);
    return pair;
}

Pair pair_of(const CaromWorld *world, Id ball, Id other)
{
    return body_of(world, ball)->has_allowance ? pair_with_allowance(world, ball, other)
                                               : pair_as_drawn(world, ball, other);
}

/* At the very end of a segment, it depends on which way the ball is going. */
static bool is_over_face(const Pair *pair, double along)
{
    const Fixture *segment = pair->fixture;
    const double inside = lesser(along, segment->length - along);
    if (fabs(inside) > pair->tolerance)
        return inside > 0;
    const double inward = along < segment->length / 2 ? 1 : -1;
    const double speed = inward * carom_dot(pair->motion.velocity, segment->direction);
    if (fabs(speed) > pair->speed_noise)
        return speed > 0;
    return inward * carom_dot(pair->motion.acceleration, segment->direction) >= -1e-12 * pair->pull;
}

Gap pair_gap(const Pair *pair)
{
    const Motion motion = pair->motion;
    const Fixture *fixture = pair->fixture;
    Gap gap = {0};
    Vec offset = motion.position;
    double distance = 0;
    if (fixture) {
        offset = carom_sub(motion.position, fixture->start);
        const double along = carom_dot(offset, fixture->direction);
        gap.flat = !is_peg(fixture) && is_over_face(pair, along);
        if (!gap.flat && along > fixture->length / 2)
            offset = carom_sub(motion.position, fixture->end);
    }
    if (fixture && gap.flat) {
        const double height = carom_cross(fixture->direction, offset);
        distance = fabs(height);
        gap.normal = carom_scale(carom_perp(fixture->direction), height < 0 ? -1 : 1);
    } else {
        distance = carom_length(offset);
        gap.normal = distance > 0 ? carom_div(offset, distance) : (Vec){0, 1};
        gap.swing = distance > 0 ? square(carom_cross(gap.normal, motion.velocity)) / distance : 0;
    }
    gap.width = distance - pair->reach;
    gap.speed = carom_dot(motion.velocity, gap.normal);
    gap.acceleration = carom_dot(motion.acceleration, gap.normal);
    return gap;
}

double pair_resting_speed(const Pair *pair, const Gap *gap, double press)
{
    double share = REST_CURVED;
    if (gap->flat)
        share = pair->surface.restitution > NEARLY_ELASTIC ? REST_ELASTIC : REST_LOSSY;
    return share * sqrt(press * pair->size) + 4 * pair->speed_noise;
}

static PairState state_in_crowd(const Pair *pair, const Gap *gap)
{
    const bool at_core = gap->width <= pair->tolerance - CROWD_CORE * pair->size;
    const double allowed = at_core ? CROWD_CREEP * pair->gentle_speed : pair->gentle_speed;
    return gap->speed < -allowed - pair->speed_noise ? PAIR_STRIKING : PAIR_TOUCHING;
}

PairState pair_state(const Pair *pair, const Gap *gap)
{
    if (!pair_touches(pair, gap))
        return PAIR_APART;
    if (pair->crowded)
        return state_in_crowd(pair, gap);

    const double opening = gap->acceleration + gap->swing;
    if (opening < -PAIR_LEAST_PRESS * pair->pull) {
        if (gap->speed < -REST_LOSSY * sqrt(-opening * pair->size) - pair->speed_noise)
            return PAIR_STRIKING;
        return gap->speed <= pair_resting_speed(pair, gap, -opening) ? PAIR_PRESSED : PAIR_TOUCHING;
    }
    /* A graze that would go no deeper than rounding is not an impact. */
    const bool grazes = square(gap->speed) <= 4 * pair->tolerance * opening;
    return gap->speed < -pair->speed_noise && !grazes ? PAIR_STRIKING : PAIR_TOUCHING;
}

/* Of two fixtures that make the same contact, the smaller values count, as they do for two balls.
 */
static bool has_precedence(const Pair *a, const Pair *b)
{
    if (a->surface.restitution != b->surface.restitution)
        return a->surface.restitution < b->surface.restitution;
    if (a->surface.friction != b->surface.friction)
        return a->surface.friction < b->surface.friction;
    return a->other < b->other;
}

static bool hides(const Pair *front, const Gap *front_gap, const Pair *pair, const Gap *gap)
{
    const double slack = pair->tolerance + front->tolerance;
    if (front->ignored || front_gap->width > greater(gap->width, 0) + slack)
        return false;
    if (front_gap->flat && !gap->flat && !is_peg(pair->fixture)) {
        /* An end that lies on or behind the face which the ball is over. */
        const double depth = (gap->width + pair->reach) * carom_dot(gap->normal, front_gap->normal);
        return depth >= front_gap->width + front->reach - slack;
    }
    return front_gap->flat == gap->flat && has_precedence(front, pair) &&
           rough_length(carom_sub(front_gap->normal, gap->normal)) <= 1e-9;
}

bool pair_is_hidden(const CaromWorld *world, const Pair *pair, const Gap *gap,
                    Neighbours neighbours)
{
    for (size_t i = 0; pair->fixture && i < neighbours.count; i++) {
        const Id other = neighbour(world, neighbours, i);
        if (!is_fixture(other) || other == pair->other)
            continue;
        const Pair front = pair_of(world, pair->ball, other);
        const Gap front_gap = pair_gap(&front);
        if (hides(&front, &front_gap, pair, gap))
            return true;
    }
    return false;
}
