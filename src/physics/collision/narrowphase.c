#include "physics/collision/narrowphase.h"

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
    if (is_peg(fixture) || to_end < 4 * reach + COMPONENT_NOISE * whole)
        return whole;
    const Vec direction = fixture->direction;
    return fabs(direction.y * fixture->start.x) + fabs(direction.x * fixture->start.y) +
           2 * fabs(direction.x * direction.y) * fixture->length;
}

Pair pair_as_drawn(const Space *space, Id ball, Id other)
{
    assert(ball != other);
    const Body *body = body_of(space, ball);
    Pair pair = {.ball = ball, .other = other, .motion = motion_of(space, ball)};
    pair.surface = pair_surface(space, ball, other);
    pair.acceleration_scale = rough_length(traits_of(space, ball)->free_acceleration);
    pair.resting = body->mode == MODE_RESTING;
    double place = rough_length(body->position);
    double speed = rough_length(pair.motion.velocity);

    if (is_fixture(other)) {
        pair.fixture = fixture_of(space, other);
        pair.reach = body->radius + pair.fixture->radius;
        pair.size =
            is_peg(pair.fixture) ? lesser(body->radius, pair.fixture->radius) : body->radius;
        place += coordinate_scale(pair.fixture, pair.motion.position, pair.reach);
    } else {
        const Body *other_body = body_of(space, other);
        const Motion other_motion = motion_of(space, other);
        pair.motion = motion_relative(pair.motion, other_motion);
        pair.reach = body->radius + other_body->radius;
        pair.size = lesser(body->radius, other_body->radius);
        pair.acceleration_scale += rough_length(traits_of(space, other)->free_acceleration);
        pair.resting &= other_body->mode == MODE_RESTING;
        place += rough_length(other_body->position);
        speed += rough_length(other_motion.velocity);
    }
    /* Places and the clock are both rounded, and a rounded clock misplaces a moving ball. */
    pair.tolerance =
        GAP_NOISE * pair.size + 4 * DBL_EPSILON * (place + pair.reach + speed * space->now);
    pair.speed_noise = SPEED_NOISE * speed;
    pair.restitution_threshold = pair.resting ? space->restitution_threshold : 0;
    if (pair.acceleration_scale > 0)
        pair.speed_noise += 4 * DBL_EPSILON * space->now * rough_length(pair.motion.acceleration);
    return pair;
}

double pair_typed_speed(const Pair *pair)
{
    return TYPED_ANGLE * carom_length(pair->motion.velocity) +
           TYPED_REST * sqrt(pair->acceleration_scale * pair->size);
}

InitialGap *initial_gap_first(const Space *space, Id ball)
{
    size_t low = 0;
    size_t high = space->initial_gaps.count;
    while (low < high) {
        const size_t middle = low + (high - low) / 2;
        if (space->initial_gaps.items[middle].ball < ball)
            low = middle + 1;
        else
            high = middle;
    }
    return &space->initial_gaps.items[low];
}

/* A ball that rests just above a floor must cross its joints at that height. */
static bool in_line(const Space *space, Id a, Id b)
{
    if (!is_segment(space, a) || !is_segment(space, b))
        return false;
    const Fixture *first = fixture_of(space, a);
    const Fixture *second = fixture_of(space, b);
    const Vec offset = carom_sub(second->start, first->start);
    return fabs(carom_cross(first->direction, second->direction)) <= SAME_DIRECTION &&
           fabs(carom_cross(first->direction, offset)) <= SAME_DIRECTION * rough_length(offset);
}

double initial_gap_of(const Space *space, Id ball, Id other)
{
    double gap = 0;
    for (const InitialGap *entry = initial_gap_first(space, ball);
         initial_gap_belongs(space, entry, ball); entry++) {
        if (entry->other == other && entry->gap != 0)
            return entry->gap;
        if (entry->gap != 0 && entry->gap != GAP_IGNORED && in_line(space, entry->other, other))
            gap = entry->gap;
    }
    return gap;
}

static Pair pair_with_initial_gap(const Space *space, Id ball, Id other)
{
    Pair pair = pair_as_drawn(space, ball, other);
    const double initial_gap = initial_gap_of(space, ball, other);
    pair.ignored = initial_gap == GAP_IGNORED;
    pair.reach += pair.ignored ? 0 : initial_gap;
    if (space->now == 0 && pair.fixture && initial_gap != 0)
        pair.speed_noise = pair_typed_speed(&pair);
    return pair;
}

Pair pair_of(const Space *space, Id ball, Id other)
{
    return body_of(space, ball)->has_initial_gap ? pair_with_initial_gap(space, ball, other)
                                                 : pair_as_drawn(space, ball, other);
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
    return inward * carom_dot(pair->motion.acceleration, segment->direction) >=
           -COMPONENT_NOISE * pair->acceleration_scale;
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
        gap.centripetal =
            distance > 0 ? square(carom_cross(gap.normal, motion.velocity)) / distance : 0;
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

static PairState state_at_rest(const Pair *pair, const Gap *gap)
{
    const bool at_limit = gap->width <= pair->tolerance - MAX_PENETRATION * pair->size;
    const double allowed =
        at_limit ? CREEP_SPEED * pair->restitution_threshold : pair->restitution_threshold;
    return gap->speed < -allowed - pair->speed_noise ? PAIR_STRIKING : PAIR_TOUCHING;
}

PairState pair_state(const Pair *pair, const Gap *gap)
{
    if (!pair_touches(pair, gap))
        return PAIR_APART;
    if (pair->resting)
        return state_at_rest(pair, gap);

    const double opening = gap->acceleration + gap->centripetal;
    if (opening < -ACCELERATION_NOISE * pair->acceleration_scale) {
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
    if (!gap->flat && !is_peg(pair->fixture) && !is_peg(front->fixture) &&
        (front_gap->flat || front_gap->width < gap->width - slack)) {
        /* An end that lies on or behind the face, or the nearer corner, which the ball is over. */
        const double depth = (gap->width + pair->reach) * carom_dot(gap->normal, front_gap->normal);
        return depth >= front_gap->width + front->reach - slack;
    }
    return front_gap->flat == gap->flat && has_precedence(front, pair) &&
           rough_length(carom_sub(front_gap->normal, gap->normal)) <= SAME_DIRECTION;
}

/* Whether the nearest point is a joint past which the same wall comes nearer still. This settles
 * most of a finely divided curve without a search. */
static bool wall_comes_nearer(const Space *space, const Pair *pair, const Gap *gap)
{
    const Fixture *segment = pair->fixture;
    if (gap->flat || is_peg(segment))
        return false;
    const bool is_at_end =
        carom_projection(pair->motion.position, segment->start, segment->end) > 0.5;
    if (segment == &space->fixtures.items[is_at_end ? space->fixtures.count - 1 : 0])
        return false;
    const Fixture *next = is_at_end ? segment + 1 : segment - 1;
    const Vec joint = is_at_end ? segment->end : segment->start;
    const double onward = carom_dot(carom_sub(pair->motion.position, joint), next->direction);
    return !next->gone && vec_equal(is_at_end ? next->start : next->end, joint) &&
           (is_at_end ? onward : -onward) > 2 * pair->tolerance;
}

bool pair_is_hidden(const Space *space, const Pair *pair, const Gap *gap, Neighbours neighbours)
{
    if (pair->fixture && wall_comes_nearer(space, pair, gap))
        return true;
    for (size_t i = 0; pair->fixture && i < neighbours.count; i++) {
        const Id other = neighbour(neighbours, i);
        if (!is_fixture(other) || other == pair->other)
            continue;
        const Pair front = pair_of(space, pair->ball, other);
        const Gap front_gap = pair_gap(&front);
        if (hides(&front, &front_gap, pair, gap))
            return true;
    }
    return false;
}
