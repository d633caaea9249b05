#include "physics/objects/points.h"

/* In skins: how near a wall a point counts as on it, and how far its rounding may put it off. */
static const double ON_WALL = 4;
static const double ROUNDING = 1. / 16;

/* In a corner, each lift from one wall undoes a little of that from the other. */
enum { MOST_LIFTS = 1000 };

static double largest_part(Vec v)
{
    return greater(fabs(v.x), fabs(v.y));
}

double points_skin(Space *space, Vec place)
{
    if (space->skin > 0)
        return space->skin;
    double size = largest_part(place);
    for (Id body = 0; body < space->bodies.count; body++)
        size = greater(size, largest_part(body_of(space, body)->position));
    for (const Fixture *wall = space->fixtures.items; wall != ARRAY_END(space->fixtures); wall++)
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
    if (wall->moves)
        place = carom_sub(place, motion_at(space, wall->carrier, time).position);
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
    for (Id ball = 0; ball < space->bodies.count; ball++)
        sum = carom_add(sum, motion_of(space, ball).position);
    for (const Fixture *wall = space->fixtures.items; wall != ARRAY_END(space->fixtures); wall++)
        sum = carom_add_scaled(sum, carom_add(wall->start, wall->end), 0.5);
    return carom_div(sum, (double)(space->bodies.count + space->fixtures.count));
}

/* 1 for the side of the normal, or -1. The first of these directions that is not along the wall
 * decides. */
static double choose_side(const Space *space, const Body *point, Vec given, Offset offset)
{
    const Id ball = (Id)(point - space->bodies.items);
    const bool is_off = fabs(offset.height) > ROUNDING * space->skin;
    const Vec ways[] = {given,
                        carom_scale(offset.normal, is_off ? offset.height : 0),
                        carom_scale(space_gravity_on(space, ball), -1),
                        point->velocity,
                        carom_sub(middle_of_balls_and_walls(space), point->position),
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

void points_lift(Space *space, Id ball, Vec side)
{
    Body *point = body_of(space, ball);
    const Body typed = *point;
    bool has_moved = true;
    for (int lifts = 0; lifts < MOST_LIFTS && has_moved; lifts++) {
        has_moved = false;
        for (const Fixture *wall = space->fixtures.items; wall != ARRAY_END(space->fixtures);
             wall++) {
            Offset first;
            Offset now;
            if (!find_offset(space, wall, typed.position, space->now, &first) ||
                !find_offset(space, wall, point->position, space->now, &now))
                continue;
            has_moved |= lift(point, now, is_peg(wall) ? 1 : choose_side(space, point, side, first),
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

Vec points_read(const Space *space, Id ball, double time, Vec *side)
{
    const Vec centre = motion_at(space, ball, time).position;
    Vec place = centre;
    *side = (Vec){0, 0};
    for (const Fixture *wall = space->fixtures.items; wall != ARRAY_END(space->fixtures); wall++) {
        Offset offset;
        if (!find_offset(space, wall, centre, time, &offset))
            continue;
        *side = carom_add_scaled(*side, offset.normal, copysign(1, offset.height));
        if (find_offset(space, wall, place, time, &offset))
            place = carom_add_scaled(place, offset.normal, -offset.height);
    }
    /* On a wall, what is left of the skin would show beside a coordinate of zero. */
    const double least = vec_is_zero(*side) ? 0 : ON_WALL * space->skin;
    return (Vec){fabs(place.x) < least ? 0 : place.x, fabs(place.y) < least ? 0 : place.y};
}
