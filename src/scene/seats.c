#include "scene/seats.h"

#include "physics/core/tolerances.h"

/* In a corner the ball is moved off each side in turn, which closes in on the place between them.
 */
enum { MOST_NUDGES = 200 };

void seats_add(SeatList *seats, SceneBall *ball, const Cursor *cursor, const char *name)
{
    Seat seat = {ball->label.number, *cursor};
    seat.name.spot.at = name;
    ball->awaits_seat = true;
    if (!ARRAY_PUSH(*seats, seat))
        report_out_of_memory(cursor->report);
}

static const Piece *nearest_piece(const Scene *scene, const SceneWall *wall, Vec point)
{
    const Piece *nearest = wall_piece(scene, wall, 0);
    for (size_t i = 1; i < wall->piece_count; i++)
        if (piece_distance(wall_piece(scene, wall, i), point) < piece_distance(nearest, point))
            nearest = wall_piece(scene, wall, i);
    return nearest;
}

static Vec touching(const Piece *piece, Vec point, double radius)
{
    const Vec nearest = carom_nearest_on_segment(point, piece->start, piece->end);
    Vec normal = carom_sub(point, nearest);
    if (piece->shape == SHAPE_SEGMENT && carom_length(normal) <= TOUCHING_AT_START * radius) {
        normal = carom_perp(carom_sub(piece->end, piece->start));
        normal = carom_scale(normal, copysign(1, normal.y != 0 ? normal.y : normal.x));
    } else if (vec_is_zero(normal)) {
        normal = (Vec){0, 1};
    }
    return carom_add_scaled(nearest, carom_normalise(normal), piece->radius + radius);
}

static Vec place_on(const Scene *scene, const SceneWall *wall, Vec point, double radius)
{
    const Piece *own = nearest_piece(scene, wall, point);
    point = touching(own, point, radius);
    for (int nudge = 0; nudge < MOST_NUDGES; nudge++) {
        const Piece *other = nearest_piece(scene, wall, point);
        if (other == own || piece_distance(other, point) >= radius * (1 - PRODUCT_NOISE))
            break;
        point = touching(own, touching(other, point, radius), radius);
    }
    return point;
}

static void take(const Seat *seat, Scene *scene)
{
    Cursor cursor = seat->name;
    const Span name = cursor_name(&cursor, true);
    const Range balls = names_locate(scene, (Reference){OBJECT_BALL, seat->ball});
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

void seats_take(SeatList *seats, Scene *scene)
{
    for (size_t i = seats->count; i-- > 0;) /* a ball's last seat is the one that counts */
        take(&seats->items[i], scene);
    ARRAY_FREE(*seats);
}

size_t seats_nearest_wall(const Scene *scene, Vec point, double time)
{
    size_t nearest = SIZE_MAX;
    double least = INFINITY;
    for (size_t i = 0; i < scene->walls.count; i++) {
        const double distance =
            piece_distance(nearest_piece(scene, &scene->walls.items[i], point), point);
        if (distance < least && wall_stands(&scene->walls.items[i], time)) {
            least = distance;
            nearest = i;
        }
    }
    return nearest;
}
