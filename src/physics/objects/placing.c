#include "physics/objects/placing.h"

#include "physics/collision/narrowphase.h"
#include "physics/forces/expansion.h"

enum { MOST_INITIAL_GAPS = 8 * CAROM_MAX_BALLS, MOST_FOR_ONE_BALL = 1000 };

/* `distance` is from a ball's centre to the other's surface. Returns the depth, or 0 if they count
 * as touching. */
static double overlap(double distance, double radius, double other_radius)
{
    const double depth = radius - distance;
    const double size = radius > 0 ? lesser(radius, other_radius) : GAP_NOISE * other_radius;
    return depth > TOUCHING_AT_START * (1 + GAP_NOISE) * size ? depth : 0;
}

static double overlap_with_fixture(const Fixture *fixture, Vec position, double radius)
{
    return overlap(fixture_distance(fixture, position), radius,
                   is_peg(fixture) ? fixture->radius : radius);
}

static CaromStatus refuse(CaromWorld *world, size_t ball, CaromKind kind, size_t other,
                          double depth)
{
    return world_refuse(world, (CaromProblem){CAROM_OVERLAP, kind, ball, other, .depth = depth});
}

CaromStatus overlaps_refuse_ball(CaromWorld *world, const CaromBallDef *def, size_t index)
{
    const Space *space = &world->space;
    if (!is_running(world))
        return CAROM_OK;
    world->nearby.count = 0;
    if (!def->ghost)
        query_balls(&world->grid, (Capsule){def->position, def->position, def->radius}, false,
                    &world->nearby);
    for (size_t i = 0; i < world->nearby.count; i++) {
        const Id other = world->nearby.items[i];
        const Body *body = body_of(space, other);
        const double depth = overlap(
            carom_length(carom_sub(motion_of(space, other).position, def->position)) - body->radius,
            def->radius, body->radius);
        if (depth > 0 && public_index(space, other) != index && !body->ghost)
            return refuse(world, index, CAROM_BALL, public_index(space, other), depth);
    }
    EACH_FIXTURE (fixture, space) {
        const double depth =
            overlap_with_fixture(fixture, seen_from(space, fixture, def->position), def->radius);
        if (depth > 0 && !fixture->gone)
            return refuse(world, index, shape_kind(fixture->shape), fixture->number, depth);
    }
    return CAROM_OK;
}

CaromStatus overlaps_refuse_fixture(CaromWorld *world, const Fixture *fixture)
{
    const Space *space = &world->space;
    if (!is_running(world) || fixture->until <= space->now)
        return CAROM_OK;
    query_balls(&world->grid, (Capsule){fixture->start, fixture->end, fixture->radius}, true,
                &world->nearby);
    for (size_t i = 0; i < world->nearby.count; i++) {
        const Id ball = world->nearby.items[i];
        const double depth = overlap_with_fixture(fixture, motion_of(space, ball).position,
                                                  body_of(space, ball)->radius);
        if (depth > 0)
            return refuse(world, public_index(space, ball), shape_kind(fixture->shape),
                          fixture->number, depth);
    }
    return CAROM_OK;
}

void overlaps_seat_ball(CaromWorld *world, Id ball)
{
    Space *space = &world->space;
    body_of(space, ball)->has_initial_gap = true; /* so that the search takes in near misses */
    const Neighbours neighbours = neighbours_find_afresh(&world->grid, ball);
    body_of(space, ball)->has_initial_gap = false;
    for (size_t i = 0; i < neighbours.count; i++)
        initial_gap_seat(space, ball, neighbour(neighbours, i), neighbours);
}

static void report_overlap(CaromWorld *world, const Pair *pair, const Gap *gap)
{
    Space *space = &world->space;
    const size_t count = world->problems.count;
    const size_t ball = public_index(space, pair->ball);
    const bool is_mirror = !pair->fixture && pair->other > pair->ball;
    if (!is_mirror && count < MOST_PROBLEMS &&
        (count == 0 || world->problems.items[count - 1].ball != ball))
        SPACE_PUSH(space, world->problems,
                   (CaromProblem){CAROM_OVERLAP, kind_of(space, pair->other), ball,
                                  public_index(space, pair->other), .depth = -gap->width});
}

/* `may_seat` is whether a small gap counts as touching. */
static void check_ball(CaromWorld *world, Id ball, bool may_seat)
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
        const double initial_gap =
            initial_gap_for(&world->space, &pair, &gap, neighbours, world->def.allow_overlap);
        world->starts_with_impact |=
            fabs(gap.width) <= pair.tolerance && gap.speed < -pair_typed_speed(&pair);
        if (initial_gap == GAP_IGNORED)
            report_overlap(world, &pair, &gap);
        if (initial_gap == 0 || !(initial_gap == GAP_IGNORED ? world->def.allow_overlap : may_seat))
            continue;
        SPACE_PUSH(&world->space, world->space.initial_gaps,
                   (InitialGap){ball, other, initial_gap});
        body->has_initial_gap = true;
    }
}

CaromStatus overlaps_check_start(CaromWorld *world)
{
    Space *space = &world->space;
    const NewBall *next = world->waiting.balls.items; /* they are in the order of their bodies */
    world->grid.searches = world->grid.found = 0;
    for (Id ball = 0; ball < space->bodies.count &&
                      (world->def.allow_overlap || world->problems.count < MOST_PROBLEMS);
         ball++) {
        prefetch_in_order(&world->grid, ball);
        const bool is_listed = next != ARRAY_END(world->waiting.balls) && next->ball == ball;
        const bool is_seated = is_listed && (next++)->is_seated;
        const size_t before = space->initial_gaps.count;
        if (is_ball(space, ball))
            check_ball(world, ball, is_seated || !world->def.exact_touching);
        const size_t added = space->initial_gaps.count - before;
        if (added > 0)
            qsort(&space->initial_gaps.items[before], added, sizeof(InitialGap), initial_gap_order);
        if (space->initial_gaps.count > MOST_INITIAL_GAPS || added > MOST_FOR_ONE_BALL)
            return world_refuse_for(world, CAROM_MANY_OVERLAPS, CAROM_BALL,
                                    public_index(space, ball));
    }
    const CaromStatus first =
        world->problems.count > 0 ? world->problems.items[0].status : CAROM_OK;
    /* An inverse square has no limit between things that pass through each other. */
    return first == CAROM_OVERLAP && world->def.allow_overlap && space->masses.constant == 0 &&
                   space->charges.list.count < 2
               ? CAROM_OK
               : first;
}

/* Arcs */

/* In radii of the largest ball, with room for a pile's contacts. */
static const double NARROW_MOUTH = 2.2;

static Vec middle_of(Sector sector)
{
    return carom_perp(carom_normalise(carom_sub(sector.from, sector.to)));
}

static void halve(Space *space, size_t index)
{
    const Id added = FIRST_FIXTURE + (Id)space->fixtures.count;
    Fixture half = space->fixtures.items[index];
    half.sector.from = middle_of(half.sector);
    half.impulse = 0;
    half.is_half = space->fixtures.items[index].is_half = true;
    SPACE_PUSH(space, space->fixtures, half);
    space->fixtures.items[index].sector.to = half.sector.from;
    space->fixtures.items[index].other_half = added;
    if (fixture_moves(&half))
        SPACE_PUSH(space, space->moving_fixtures, added);
    for (size_t i = 0; i < space->links.count; i++) {
        Link *join = &space->links.items[i];
        const Vec place = seen_from(space, &half, motion_of(space, join->ends[0]).position);
        if (join->fixture == FIRST_FIXTURE + index &&
            fixture_distance(&half, place) < fixture_distance(&space->fixtures.items[index], place))
            join->fixture = added;
    }
}

bool arcs_halve(Space *space, double radius)
{
    const size_t count = space->fixtures.count;
    for (size_t i = count; i-- > 0;) {
        const Fixture *arc = &space->fixtures.items[i];
        if (arc->shape != SHAPE_ARC || arc->is_half || arc->is_removed)
            continue;
        const double mouth =
            arc->radius * carom_length(carom_sub(arc->sector.from, arc->sector.to));
        if (mouth > CAROM_SMALLEST && mouth < NARROW_MOUTH * radius)
            halve(space, i);
    }
    return space->fixtures.count > count;
}

/* Point particles */

/* In skins: how near a wall a point counts as on it, and how far its rounding may put it off. */
static const double ON_WALL = 4;
static const double ROUNDING = 1. / 16;

/* In a corner, each lift from one wall undoes a little of that from the other. */
enum { MOST_LIFTS = 1000 };

static double largest_part(Vec v)
{
    return greater(fabs(v.x), fabs(v.y));
}

double points_skin(Space *space)
{
    if (space->skin > 0)
        return space->skin;
    double size = 0;
    for (Id body = 0; body < space->bodies.count; body++)
        size = greater(size, largest_part(body_of(space, body)->position));
    EACH_FIXTURE (wall, space)
        size = greater(size,
                       greater(largest_part(wall->start), largest_part(wall->end)) + wall->radius);
    for (size_t i = 0; i < space->legs.count; i++)
        size = greater(size, largest_part(space->legs.items[i].leg.anchor));
    int exponent = 0;
    (void)frexp(size, &exponent); /* a power of two seldom changes when a moment is saved */
    return space->skin = ldexp(POINT_SKIN, exponent);
}

/* How a place lies from a surface: the normal of its line or its circle, and the signed height. */
typedef struct {
    Vec normal;
    double height;
} Offset;

static Offset offset_from_circle(Vec place, Vec centre, double radius)
{
    const Vec offset = carom_sub(place, centre);
    return (Offset){carom_normalise(offset), carom_length(offset) - radius};
}

/* False if the place is not on it. */
static bool find_offset(const Space *space, const Fixture *wall, Vec place, double time,
                        Offset *offset)
{
    place = carom_sub(place, motion_or_ground(space, wall->carrier, time).position);
    if (wall->gone || fabs(fixture_distance(wall, place)) > ON_WALL * space->skin)
        return false;
    *offset = wall->shape == SHAPE_SEGMENT
                  ? (Offset){carom_perp(wall->direction),
                             carom_cross(wall->direction, carom_sub(place, wall->start))}
                  : offset_from_circle(place, wall->start, wall->radius);
    return true;
}

static Vec middle_of_balls_and_walls(const Space *space)
{
    Vec sum = {0, 0};
    for (size_t i = 0; i < space->ball_count; i++)
        sum = carom_add(sum, motion_of(space, ball_with_index(space, i)).position);
    EACH_FIXTURE (wall, space)
        sum = carom_add_scaled(sum, carom_add(wall->start, wall->end), 0.5);
    return carom_div(sum, (double)(space->ball_count + space->fixtures.count));
}

/* All but the forces of contacts and of rigid links. Its new springs have not been attached yet. */
static Vec force_on(const CaromWorld *world, Id ball)
{
    const Space *space = &world->space;
    const Dynamics *dynamics = dynamics_of(space, ball);
    Vec force =
        carom_add_scaled(forces_probe(space, ball, (ProbeRequest){.time = space->now}).force,
                         dynamics->free_acceleration, dynamics->mass);
    for (size_t i = 0; i < world->waiting.links.count; i++) {
        const Link *link = &space->links.items[world->waiting.links.items[i]];
        if (link->is_attached || !link_is_elastic(link) || link->length < 0 ||
            !link_has_body(space, link, ball))
            continue;
        const Constraint stretch = link_constraint(space, link, 0, space->now);
        force = carom_add_scaled(force, constraint_gradient(space, &stretch, ball, space->now),
                                 -stretch.side * spring_state(space, link, space->now).tension);
    }
    return force;
}

/* 1 for the side of the normal, or -1. The first of these directions that is not along the wall
 * decides. */
static double choose_side(const CaromWorld *world, Id ball, Vec typed, Vec given, Offset offset)
{
    const Space *space = &world->space;
    const Body *point = body_of(space, ball);
    const bool is_off = fabs(offset.height) > ROUNDING * space->skin;
    const Vec ways[] = {given,
                        carom_scale(offset.normal, is_off ? offset.height : 0),
                        carom_scale(space_gravity_on(space, ball), -1),
                        carom_scale(force_on(world, ball), -1),
                        point->velocity,
                        carom_sub(middle_of_balls_and_walls(space), typed),
                        {0, 1}};
    for (size_t i = 0; i < COUNT_OF(ways); i++)
        if (fabs(carom_dot(ways[i], offset.normal)) > TYPED_ANGLE * carom_length(ways[i]))
            return copysign(1, carom_dot(ways[i], offset.normal));
    return copysign(1, offset.normal.x);
}

static bool lift(Body *point, Offset offset, double side, double skin)
{
    const double lack = skin - side * offset.height;
    if (lack <= GAP_NOISE * skin)
        return false;
    const Vec before = point->position;
    point->position = carom_add_scaled(before, offset.normal, side * lack);
    return lack > 4 * DBL_EPSILON * manhattan_length(before);
}

void points_lift(CaromWorld *world, Id ball, Vec side)
{
    const Space *space = &world->space;
    Body *point = body_of(space, ball);
    const Vec typed = point->position;
    bool has_moved = true;
    for (int lifts = 0; lifts < MOST_LIFTS && has_moved; lifts++) {
        has_moved = false;
        EACH_FIXTURE (wall, space) {
            Offset first;
            Offset now;
            if (!find_offset(space, wall, typed, space->now, &first) ||
                !find_offset(space, wall, point->position, space->now, &now))
                continue;
            has_moved |=
                lift(point, now, is_peg(wall) ? 1 : choose_side(world, ball, typed, side, first),
                     space->skin);
        }
        for (Id other = 0; other < space->bodies.count && !point->ghost; other++) {
            const Body *its = body_of(space, other);
            const Offset offset =
                offset_from_circle(point->position, motion_of(space, other).position, its->radius);
            if (is_ball(space, other) && !its->ghost && !its->is_point &&
                fabs(offset.height) <= ON_WALL * space->skin)
                has_moved |= lift(point, offset, 1, space->skin);
        }
    }
}

/* Such a point is not on the wall until it strikes it, however near it is. */
static bool is_falling_onto(const Space *space, Id ball, const Fixture *wall, Offset offset,
                            double time)
{
    const Vec velocity = carom_sub(motion_at(space, ball, time).velocity,
                                   motion_or_ground(space, wall->carrier, time).velocity);
    return -copysign(1, offset.height) * carom_dot(velocity, offset.normal) >
           TYPED_ANGLE * carom_length(velocity) + resting_speed(REST_LOSSY,
                                                                acceleration_scale_of(space, ball),
                                                                length_scale(space, ball), 0);
}

Vec points_read(const Space *space, Id ball, double time, Vec *side)
{
    const Vec centre = motion_at(space, ball, time).position;
    Vec place = centre;
    *side = (Vec){0, 0};
    EACH_FIXTURE (wall, space) {
        Offset offset;
        if (!find_offset(space, wall, centre, time, &offset) ||
            is_falling_onto(space, ball, wall, offset, time))
            continue;
        *side = carom_add_scaled(*side, offset.normal, copysign(1, offset.height));
        if (find_offset(space, wall, place, time, &offset))
            place = carom_add_scaled(place, offset.normal, -offset.height);
    }
    /* On a wall, what is left of the skin would show beside a coordinate of zero. */
    const double least = vec_is_zero(*side) ? 0 : ON_WALL * space->skin;
    return (Vec){fabs(place.x) < least ? 0 : place.x, fabs(place.y) < least ? 0 : place.y};
}
