#include "physics/collision/narrowphase.h"

/* A ball that fits a hollow arc to within this share of its radius meets only the ends. */
static const double SNUG_FIT = 1e-6;

/* How large the numbers are that place a fixture, as far as they bear on a ball here. Away from its
 * ends, a level or upright segment is as sharp however long it is. */
static double coordinate_scale(const Fixture *fixture, Vec position, double reach)
{
    const double whole = manhattan_length(fixture->start) + fixture->length + fixture->radius;
    const double to_end = lesser(manhattan_length(carom_sub(position, fixture->start)),
                                 manhattan_length(carom_sub(position, fixture->end)));
    if (fixture->shape != SHAPE_SEGMENT || to_end < 4 * reach + COMPONENT_NOISE * whole)
        return whole;
    const Vec direction = fixture->direction;
    return fabs(direction.y * fixture->start.x) + fabs(direction.x * fixture->start.y) +
           2 * fabs(direction.x * direction.y) * fixture->length;
}

static double static_friction_of(const Space *space, Id ball)
{
    return greater(forcing_of(space, ball)->forces.static_friction,
                   dynamics_of(space, ball)->friction);
}

double pair_static_friction(const Space *space, Id ball, Id other)
{
    if (!is_fixture(other))
        return lesser(static_friction_of(space, ball), static_friction_of(space, other));
    const Fixture *fixture = fixture_of(space, other);
    const bool imposes =
        fixture->static_friction != CAROM_FROM_BALL || fixture->friction != CAROM_FROM_BALL;
    return greater(imposes ? fixture->static_friction : static_friction_of(space, ball),
                   pair_surface(space, ball, other).friction);
}

/* A path is only as exact as the series behind it. */
static void allow_for_path(const Space *space, Id body, Pair *pair)
{
    if (body == NO_ID ||
        (body_of(space, body)->mode != MODE_SERIES && !body_of(space, body)->follows_formula))
        return;
    const Path *path = path_of(space, body);
    pair->on_path |= !is_mover(space, body) || body_of(space, body)->curving;
    pair->acceleration_scale += path->acceleration_scale;
    pair->speed_noise += PATH_SPEED_NOISE * path->speed_scale;
    pair->tolerance += 4 * DBL_EPSILON * path->speed_scale * space->now;
}

Pair pair_as_drawn(const Space *space, Id ball, Id other)
{
    assert(ball != other);
    const Body *body = body_of(space, ball);
    Pair pair; /* clearing it first would be a quarter of the work */
    pair.ball = ball;
    pair.other = other;
    pair.motion = motion_of(space, ball);
    pair.on_path = pair.ignored = false;
    pair.surface = pair_surface(space, ball, other);
    pair.acceleration_scale = manhattan_length(dynamics_of(space, ball)->free_acceleration);
    pair.pile = pile_of(space, ball);
    pair.has_point = body->is_point || (!is_fixture(other) && body_of(space, other)->is_point);
    double place = manhattan_length(body->position);
    double speed = manhattan_length(pair.motion.velocity);

    const Id other_body = body_behind(space, other);
    if (other_body != NO_ID) {
        const Motion other_motion = motion_of(space, other_body);

        pair.motion = motion_relative(pair.motion, other_motion);
        pair.acceleration_scale +=
            manhattan_length(dynamics_of(space, other_body)->free_acceleration);
        if (is_dynamic(space, other_body) && pile_of(space, other_body) != pair.pile)
            pair.pile = NULL;
        place += manhattan_length(body_of(space, other_body)->position);
        speed += manhattan_length(other_motion.velocity);
    }
    pair.fixture = is_fixture(other) ? fixture_of(space, other) : NULL;
    if (!pair.fixture || is_peg(pair.fixture)) {
        const double radius = pair.fixture ? pair.fixture->radius : body_of(space, other)->radius;
        pair.reach = body->radius + radius;
        pair.size = lesser(body->radius, radius);
    } else {
        pair.reach = pair.size = body->radius;
    }
    if (pair.fixture)
        place += coordinate_scale(pair.fixture, pair.motion.position, pair.reach);
    /* Places and the clock are both rounded, and a rounded clock misplaces a moving ball. */
    pair.tolerance =
        GAP_NOISE * pair.size + 4 * DBL_EPSILON * (place + pair.reach + speed * space->now);
    pair.speed_noise = SPEED_NOISE * speed;
    if (!pair.fixture || pair.fixture->shape != SHAPE_SEGMENT)
        pair.speed_noise +=
            manhattan_length(pair.motion.velocity) *
            direction_noise(place, pair.reach + (pair.fixture ? pair.fixture->radius : 0));
    if (pair.acceleration_scale > 0)
        pair.speed_noise +=
            4 * DBL_EPSILON * space->now * manhattan_length(pair.motion.acceleration);
    allow_for_path(space, ball, &pair);
    allow_for_path(space, other_body, &pair);
    return pair;
}

double pair_typed_speed(const Pair *pair)
{
    return TYPED_ANGLE * carom_length(pair->motion.velocity) +
           TYPED_REST * sqrt(pair->acceleration_scale * pair_scale(pair));
}

Pair pair_of(const Space *space, Id ball, Id other)
{
    Pair pair = pair_as_drawn(space, ball, other);
    const double initial_gap = initial_gap_of(space, ball, other);
    pair.ignored = initial_gap == GAP_IGNORED;
    pair.reach += pair.ignored ? 0 : initial_gap;
    if (space->now == space->last_placing && pair.fixture && initial_gap != 0)
        pair.speed_noise = pair_typed_speed(&pair);
    return pair;
}

/* For a ball that is so far inside the nearer end of a face. At the very end, it depends on which
 * way the ball is going. */
static bool is_over_face(const Pair *pair, double inside, Vec inward)
{
    if (fabs(inside) > pair->tolerance)
        return inside > 0;
    const double speed = carom_dot(pair->motion.velocity, inward);
    if (fabs(speed) > pair->speed_noise)
        return speed > 0;
    return carom_dot(pair->motion.acceleration, inward) >=
           -COMPONENT_NOISE * pair->acceleration_scale;
}

/* These two say which part of a wall is the nearest. */
static void place_on_segment(const Pair *pair, Gap *gap)
{
    const Fixture *segment = pair->fixture;
    const double along =
        carom_dot(carom_sub(pair->motion.position, segment->start), segment->direction);
    const bool is_first_half = along < segment->length / 2;
    gap->flat = is_over_face(pair, lesser(along, segment->length - along),
                             carom_scale(segment->direction, is_first_half ? 1 : -1));
    gap->at_end = !gap->flat;
    gap->centre = is_first_half || gap->flat ? segment->start : segment->end;
}

static void place_on_arc(const Pair *pair, Gap *gap)
{
    const Fixture *arc = pair->fixture;
    const Vec offset = carom_sub(pair->motion.position, arc->start);
    const bool is_inside = carom_length(offset) < arc->radius;
    const Vec edge = sector_edge(arc->sector, offset);
    const Vec inward = carom_scale(carom_perp(edge), vec_equal(edge, arc->sector.from) ? 1 : -1);
    if (is_inside && arc->radius < (1 + SNUG_FIT) * pair->reach)
        gap->at_end = true;
    else if (!sector_is_whole(arc->sector) && carom_dot(offset, edge) > 0)
        gap->at_end = !is_over_face(pair, carom_dot(offset, inward), inward);
    else
        gap->at_end = !sector_holds(arc->sector, offset);
    gap->centre = gap->at_end ? carom_add_scaled(arc->start, edge, arc->radius) : arc->start;
    gap->side = is_inside && !gap->at_end ? -1 : 1;
}

Gap pair_gap(const Pair *pair)
{
    const Motion motion = pair->motion;
    const Fixture *fixture = pair->fixture;
    Gap gap = {.side = 1};
    double radius = 0; /* of an arc whose face is the nearest part */
    if (fixture) {
        switch (fixture->shape) {
        case SHAPE_SEGMENT:
            place_on_segment(pair, &gap);
            break;
        case SHAPE_DISC:
            gap.centre = fixture->start;
            break;
        case SHAPE_ARC:
            place_on_arc(pair, &gap);
            radius = gap.at_end ? 0 : fixture->radius;
            break;
        }
    }
    const Vec offset = carom_sub(motion.position, gap.centre);
    if (fixture && gap.flat) {
        const double height = carom_cross(fixture->direction, offset);
        gap.normal = carom_scale(carom_perp(fixture->direction), height < 0 ? -1 : 1);
        gap.width = fabs(height) - pair->reach;
    } else {
        const double distance = carom_length(offset);
        gap.normal = distance > 0 ? carom_div(offset, gap.side * distance) : (Vec){0, 1};
        gap.centripetal =
            distance > 0 ? square(carom_cross(gap.normal, motion.velocity)) / (gap.side * distance)
                         : 0;
        gap.width = gap.side * (distance - radius) - pair->reach;
    }
    gap.speed = carom_dot(motion.velocity, gap.normal);
    gap.acceleration = carom_dot(motion.acceleration, gap.normal);
    return gap;
}

Constraint pair_constraint(const Space *space, const Pair *pair, const Gap *gap)
{
    /* An overlap that a pile has left behind is kept, since mending it would take energy. But a
     * point has only its skin to lose, and overlaps that were kept would add up until it was
     * through. */
    const bool keeps_overlap = gap->width < -pair->tolerance && !pair->has_point;
    const double reach = pair->reach + (keeps_overlap ? gap->width : 0);
    const bool is_on_arc = pair->fixture && pair->fixture->shape == SHAPE_ARC && !gap->at_end;
    return (Constraint){.leg = {pair->ball, body_behind(space, pair->other), gap->centre},
                        .leg_count = 1,
                        .other = pair->other,
                        .link = NO_LINK,
                        .is_flat = gap->flat,
                        .length = (is_on_arc ? pair->fixture->radius : 0) + gap->side * reach,
                        .side = gap->side,
                        .restitution = pair->surface.restitution,
                        .friction = pair->surface.friction,
                        .static_friction = pair_static_friction(space, pair->ball, pair->other),
                        .size = pair_scale(pair),
                        .tolerance = pair->tolerance,
                        .speed_noise = pair->speed_noise,
                        .normal = gap->normal,
                        .gap = keeps_overlap ? 0 : gap->width,
                        .speed = gap->speed};
}

double pair_resting_speed(const Pair *pair, double press)
{
    return resting_speed(resting_share(pair->surface.restitution), press, pair_scale(pair),
                         pair->tolerance) +
           4 * pair->speed_noise;
}

double pair_restitution(const Pair *pair, const Gap *gap)
{
    const double press = -gap->acceleration - gap->centripetal;
    const bool rests = press > ACCELERATION_NOISE * pair->acceleration_scale &&
                       -gap->speed * pair->surface.restitution <= pair_resting_speed(pair, press);
    return rests ? 0 : pair->surface.restitution;
}

static PairState state_in_pile(const Pair *pair, const Gap *gap)
{
    const bool at_limit = gap->width <= pair->tolerance - MAX_PENETRATION * pair->size;
    const double allowed = (at_limit ? CREEP_SPEED : 1) * pair->pile->threshold;
    return gap->speed < -allowed - pair->speed_noise ? PAIR_STRIKING : PAIR_TOUCHING;
}

PairState pair_state(const Pair *pair, const Gap *gap)
{
    if (!pair_touches(pair, gap))
        return PAIR_APART;
    if (pair->pile)
        return state_in_pile(pair, gap);

    const double opening = gap->acceleration + gap->centripetal;
    if (opening < -ACCELERATION_NOISE * pair->acceleration_scale) {
        if (gap->speed < -REST_LOSSY * sqrt(-opening * pair_scale(pair)) - pair->speed_noise)
            return PAIR_STRIKING;
        return gap->speed <= pair_resting_speed(pair, -opening) ? PAIR_PRESSED : PAIR_TOUCHING;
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

/* Initial gaps. */

int initial_gap_order(const void *first, const void *second)
{
    const InitialGap *a = first;
    const InitialGap *b = second;
    return a->ball != b->ball ? (a->ball > b->ball) - (a->ball < b->ball)
                              : (a->other > b->other) - (a->other < b->other);
}

/* The index at which the pair's entry is, or would go. */
static size_t entry_index(const Space *space, Id ball, Id other)
{
    const InitialGap wanted = {ball, other, 0};
    size_t low = 0;
    for (size_t high = space->initial_gaps.count; low < high;) {
        const size_t middle = low + (high - low) / 2;
        if (initial_gap_order(&space->initial_gaps.items[middle], &wanted) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* The entry at this index, or NULL if there is none there for this ball. */
static InitialGap *entry_at(const Space *space, size_t index, Id ball)
{
    return index < space->initial_gaps.count && space->initial_gaps.items[index].ball == ball
               ? &space->initial_gaps.items[index]
               : NULL;
}

/* NULL if the pair has none. */
static InitialGap *entry_of(const Space *space, Id ball, Id other)
{
    InitialGap *entry = entry_at(space, entry_index(space, ball, other), ball);
    return entry && entry->other == other ? entry : NULL;
}

/* A ball that rests just above a floor must cross its joints at that height. */
static bool in_line(const Space *space, Id a, Id b)
{
    if (!is_segment(space, a) || !is_segment(space, b) ||
        body_behind(space, a) != body_behind(space, b))
        return false;
    const Fixture *first = fixture_of(space, a);
    const Fixture *second = fixture_of(space, b);
    const Vec offset = carom_sub(second->start, first->start);
    return fabs(carom_cross(first->direction, second->direction)) <= SAME_DIRECTION &&
           fabs(carom_cross(first->direction, offset)) <= SAME_DIRECTION * manhattan_length(offset);
}

double initial_gap_of(const Space *space, Id ball, Id other)
{
    if (!body_of(space, ball)->has_initial_gap)
        return 0;
    const InitialGap *entry = NULL;
    if (!is_fixture(other))
        return (entry = entry_of(space, ball, other)) ? entry->gap : 0;
    double gap = 0;
    for (size_t i = entry_index(space, ball, FIRST_FIXTURE); (entry = entry_at(space, i, ball));
         i++) {
        if (entry->other == other && entry->gap != 0)
            return entry->gap;
        if (entry->gap != 0 && entry->gap != GAP_IGNORED && in_line(space, entry->other, other))
            gap = entry->gap;
    }
    return gap;
}

double initial_gap_for(const Space *space, const Pair *pair, const Gap *gap, Neighbours neighbours,
                       bool allow_overlap)
{
    const double typed = TOUCHING_AT_START * pair->size + pair->tolerance;
    const double deepest =
        allow_overlap ? TOUCHING_IF_ALLOWED * pair->size + pair->tolerance : typed;
    if (gap->width < -deepest)
        return GAP_IGNORED;
    if (fabs(gap->width) <= pair->tolerance || gap->width > typed)
        return 0;
    if (!pair->fixture)
        return gap->width < 0 && vec_is_zero(pair->motion.velocity) ? gap->width : 0;
    const bool pressed = gap->acceleration < -ACCELERATION_NOISE * pair->acceleration_scale;
    /* The end of a floor's next segment is no support while the ball is over this one. */
    return pressed && fabs(gap->speed) <= pair_typed_speed(pair) &&
                   (gap->flat || !pair_is_hidden(space, pair, gap, neighbours))
               ? gap->width
               : 0;
}

static void set_entry(Space *space, InitialGap wanted)
{
    InitialGap *entry = entry_of(space, wanted.ball, wanted.other);
    if (!entry) {
        const size_t index = entry_index(space, wanted.ball, wanted.other);
        if (wanted.gap == 0)
            return;
        SPACE_PUSH(space, space->initial_gaps, wanted);
        entry = &space->initial_gaps.items[index];
        memmove(entry + 1, entry, (space->initial_gaps.count - 1 - index) * sizeof *entry);
    }
    *entry = wanted;
    body_of(space, wanted.ball)->has_initial_gap |= wanted.gap != 0;
}

static void set_gap(Space *space, Id ball, Id other, double gap)
{
    set_entry(space, (InitialGap){ball, other, gap});
    if (!is_fixture(other))
        set_entry(space, (InitialGap){other, ball, gap});
}

void initial_gap_seat(Space *space, Id ball, Id other, Neighbours neighbours)
{
    const Pair pair = pair_as_drawn(space, ball, other);
    const Gap gap = pair_gap(&pair);
    const double kept = initial_gap_for(space, &pair, &gap, neighbours, true);
    set_gap(space, ball, other, kept);
    space->last_placing = kept != 0 ? space->now : space->last_placing;
}

bool initial_gap_seats(const Space *space, Id ball)
{
    const InitialGap *entry = NULL;
    for (size_t i = entry_index(space, ball, 0); (entry = entry_at(space, i, ball)); i++)
        if (entry->gap != 0 && entry->gap != GAP_IGNORED)
            return true;
    return false;
}

static bool has_parted(const Space *space, const InitialGap *entry)
{
    Pair pair = pair_as_drawn(space, entry->ball, entry->other);
    if (entry->gap == GAP_IGNORED)
        return pair_gap(&pair).width >= 0;
    if (is_segment(space, entry->other)) {
        /* Only leaving the segment's line counts, since the next segment may continue it. */
        const Fixture *segment = pair.fixture;
        const Vec offset = carom_sub(pair.motion.position, segment->start);
        const double to_middle = segment->length / 2 - carom_dot(offset, segment->direction);
        pair.motion.position =
            carom_add_scaled(pair.motion.position, segment->direction, to_middle);
    }
    const Gap gap = pair_gap(&pair);
    /* A small gap counts as none only while the ball lies there. Once it has risen, it is like any
     * other ball at that height, and a saved moment can say all that there is to say about it. */
    if (entry->gap > 0 && !is_in_pile(space, entry->ball) && space->now > space->last_placing)
        return gap.width - entry->gap > pair.tolerance ||
               gap.speed > pair_resting_speed(&pair, pair.acceleration_scale) ||
               gap.acceleration + gap.centripetal > ACCELERATION_NOISE * pair.acceleration_scale;
    const double room = TOUCHING_AT_START * pair.size;
    return gap.width - entry->gap > room ||
           (gap.speed > pair.speed_noise && square(gap.speed) > 2 * room * pair.acceleration_scale);
}

void initial_gap_review(Space *space, Id ball, bool ends_all)
{
    Body *body = body_of(space, ball);
    if (!body->has_initial_gap)
        return;
    bool any_left = false;
    const InitialGap *entry = NULL;
    for (size_t i = entry_index(space, ball, 0); (entry = entry_at(space, i, ball)); i++) {
        if (entry->gap != 0 && (ends_all || has_parted(space, entry)))
            set_gap(space, ball, entry->other, 0);
        any_left |= entry->gap != 0;
    }
    body->has_initial_gap = any_left;
}
