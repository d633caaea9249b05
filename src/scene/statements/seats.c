#include "scene/statements/seats.h"

#include "physics/core/tolerances.h"

/* In a corner the ball is moved off each side in turn, which closes in on the place between them.
 */
enum { MOST_NUDGES = 200 };

static void add(PlacementList *seats, Reference object, const Cursor *cursor, const char *name)
{
    PendingPlacement seat = {object, *cursor};
    seat.name.spot.at = name;
    if (!ARRAY_PUSH(*seats, seat))
        report_out_of_memory(cursor->report);
}

void seats_add(PlacementList *seats, SceneBall *ball, const Cursor *cursor, const char *name)
{
    ball->awaits_seat = true;
    add(seats, (Reference){OBJECT_BALL, ball->label.number}, cursor, name);
}

void seats_add_fill(PlacementList *seats, const SceneFill *fill, const Cursor *cursor,
                    const char *name)
{
    add(seats, (Reference){OBJECT_FILL, fill->label.number}, cursor, name);
}

static Vec touching(const Piece *piece, Vec point, double radius)
{
    const Vec nearest = piece_nearest(piece, point);
    Vec normal = carom_sub(point, nearest);
    if (piece->shape != SHAPE_DISC && carom_length(normal) <= TOUCHING_AT_START * radius) {
        normal = piece->shape == SHAPE_ARC ? carom_sub(nearest, piece->start)
                                           : carom_perp(carom_sub(piece->end, piece->start));
        normal = carom_scale(normal, copysign(1, normal.y != 0 ? normal.y : normal.x));
    } else if (vec_is_zero(normal)) {
        normal = (Vec){0, 1};
    }
    return carom_add_scaled(nearest, carom_normalise(normal), piece_thickness(piece) + radius);
}

static Vec place_on(const Scene *scene, const SceneWall *wall, Vec point, double radius)
{
    const Piece *own = wall_nearest_piece(scene, wall, point);
    point = touching(own, point, radius);
    for (int nudge = 0; nudge < MOST_NUDGES; nudge++) {
        const Piece *other = wall_nearest_piece(scene, wall, point);
        if (other == own || piece_distance(other, point) >= radius * (1 - PRODUCT_NOISE))
            break;
        point = touching(own, touching(other, point, radius), radius);
    }
    return point;
}

static void take(const PendingPlacement *seat, Scene *scene)
{
    Cursor cursor = seat->name;
    const Span name = cursor_name(&cursor, true);
    const Range balls = names_locate(scene, seat->object);
    SceneBall *ball = balls.count > 0 ? &scene->balls.items[scene_entry(scene, balls.first)] : NULL;
    Reference wall;
    if (!names_resolve(&seat->name, name, &wall) || !ball || !ball->awaits_seat)
        return;
    ball->awaits_seat = false;
    const Range walls = names_locate(scene, wall);
    if (OBJECTS[wall.kind].family != FAMILY_WALL || walls.count == 0)
        report_error(cursor.report, seat->name.spot,
                     "'%s' is not a wall or a peg that is there, so a ball cannot be set on it",
                     span_text(name).text);
    else
        ball->position =
            place_on(scene, &scene->walls.items[walls.first], ball->position, ball->radius);
}

static void enclose(const PendingPlacement *seat, Scene *scene)
{
    Cursor cursor = seat->name;
    const Span name = cursor_name(&cursor, true);
    Reference wall;
    if (!names_resolve(&seat->name, name, &wall))
        return;
    const Range walls = names_locate(scene, wall);
    if (OBJECTS[wall.kind].family != FAMILY_WALL || walls.count == 0 ||
        !wall_is_closed(&scene->walls.items[walls.first]))
        report_error(
            cursor.report, seat->name.spot,
            "'%s' is not a box, a polygon or a full circle that is there, so it has no inside",
            span_text(name).text);
    else
        scene->fills.items[seat->object.number - 1].inside = wall;
}

void seats_take(PlacementList *seats, Scene *scene)
{
    for (size_t i = seats->count; i-- > 0;) /* a ball's last seat is the one that counts */
        (seats->items[i].object.kind == OBJECT_FILL ? enclose : take)(&seats->items[i], scene);
    ARRAY_FREE(*seats);
}

size_t seats_nearest_wall(const Scene *scene, const CaromWorld *world, Vec point)
{
    size_t nearest = SIZE_MAX;
    double least = INFINITY;
    for (size_t i = 0; i < scene->walls.count; i++) {
        const SceneWall *wall = &scene->walls.items[i];
        const Vec seen = carom_sub(point, wall_motion(wall, world).displacement);
        const double distance = piece_distance(wall_nearest_piece(scene, wall, seen), seen);
        if (distance < least && wall_stands(wall, carom_world_time(world))) {
            least = distance;
            nearest = i;
        }
    }
    return nearest;
}
