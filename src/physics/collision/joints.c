#include "physics/collision/joints.h"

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
    if (gap->at_end && !is_peg(front->fixture) &&
        (!front_gap->at_end || front_gap->width < gap->width - slack)) {
        /* An end that lies on or behind the face, or the nearer corner, which the ball is over. */
        const double depth = (gap->width + pair->reach) * carom_dot(gap->normal, front_gap->normal);
        return depth >= front_gap->width + front->reach - slack ||
               (front_gap->side < 0 && fixture_distance(front->fixture, gap->centre) <= slack);
    }
    return front_gap->flat == gap->flat && has_precedence(front, pair) &&
           manhattan_length(carom_sub(front_gap->normal, gap->normal)) <= SAME_DIRECTION &&
           (gap->flat || manhattan_length(carom_sub(front_gap->centre, gap->centre)) <=
                             slack + SAME_DIRECTION * pair->reach);
}

/* Whether the nearest point is a joint past which the same wall comes nearer still. This settles
 * most of a finely divided curve without a search. */
static bool wall_comes_nearer(const Space *space, const Pair *pair, const Gap *gap)
{
    const Fixture *segment = pair->fixture;
    if (gap->flat || segment->shape != SHAPE_SEGMENT)
        return false;
    const bool is_at_end =
        carom_projection(pair->motion.position, segment->start, segment->end) > 0.5;
    if (segment == &space->fixtures.items[is_at_end ? space->fixtures.count - 1 : 0])
        return false;
    const Fixture *next = is_at_end ? segment + 1 : segment - 1;
    const Vec joint = is_at_end ? segment->end : segment->start;
    const double onward = carom_dot(carom_sub(pair->motion.position, joint), next->direction);
    return !next->gone && next->carrier == segment->carrier &&
           vec_equal(is_at_end ? next->start : next->end, joint) &&
           (is_at_end ? onward : -onward) > 2 * pair->tolerance;
}

bool pair_is_hidden(const Space *space, const Pair *pair, const Gap *gap, Neighbours neighbours)
{
    if (pair->fixture && wall_comes_nearer(space, pair, gap))
        return true;
    for (size_t i = 0; pair->fixture && i < neighbours.count; i++) {
        const Id other = neighbour(neighbours, i);
        if (!is_fixture(other) || other == pair->other ||
            fixture_of(space, other)->carrier != pair->fixture->carrier)
            continue;
        const Pair front = pair_of(space, pair->ball, other);
        const Gap front_gap = pair_gap(&front);
        if (hides(&front, &front_gap, pair, gap))
            return true;
    }
    return false;
}
