#include "scene/data/walls.h"

#include <string.h>

SceneWall wall_default(ObjectKind kind)
{
    return (SceneWall){.kind = kind,
                       .radius = carom_ball_def().radius,
                       .to = 360,
                       .restitution = SCENE_UNSET,
                       .friction = SCENE_UNSET,
                       .static_friction = SCENE_UNSET,
                       .temperature = SCENE_UNSET,
                       .until = INFINITY};
}

static Geometry geometry_of(const Scene *scene, const SceneWall *wall)
{
    return (Geometry){wall->point_count > 0 ? &scene->points.items[wall->first_point] : NULL,
                      wall->point_count,
                      wall->centre,
                      wall->radius,
                      wall->from,
                      wall->to,
                      wall->round};
}

static const char *fault_in_motion(const SceneWall *wall)
{
    const bool is_accelerated = wall->acceleration_formula || !vec_is_zero(wall->acceleration);
    if (wall_is_free(wall) && (is_accelerated || wall->velocity_formula))
        return "a wall with a mass is moved by forces, so it takes force=, and neither a= nor a "
               "formula for v=";
    if (!wall_is_free(wall) && (wall->force_formula || !vec_is_zero(wall->force) ||
                                wall->along != 0 || wall->track_friction > 0))
        return "force=, along= and track_friction= are for a cart, so give this wall a mass with "
               "m=";
    return wall->velocity_formula && is_accelerated
               ? "a formula for v= fixes the acceleration too, so leave out a="
               : NULL;
}

const char *wall_fault_of(const Scene *scene, const SceneWall *wall)
{
    const char *fault =
        OBJECTS[wall->kind].fault ? OBJECTS[wall->kind].fault(geometry_of(scene, wall)) : NULL;
    return fault ? fault : fault_in_motion(wall);
}

static void number_wall(Scene *scene, SceneWall *wall)
{
    for (size_t i = 0; i < NUMBERING_COUNT; i++)
        wall->before[i] = (uint32_t)scene->piece_counts[i];
    scene->mover_count += wall_moves(wall) || wall->mover > 0;
    for (size_t i = 0; i < wall->piece_count; i++) {
        Piece *piece = &scene->pieces.items[wall->first_piece + i];
        const Numbering numbering = wall_numbering(wall, piece);
        piece->rank = (uint32_t)scene->piece_counts[numbering]++ - wall->before[numbering];
    }
}

static void number_all(Scene *scene)
{
    memset(scene->piece_counts, 0, sizeof scene->piece_counts);
    scene->mover_count = 0;
    for (size_t i = 0; i < scene->walls.count; i++)
        number_wall(scene, &scene->walls.items[i]);
}

static bool append_pieces(Scene *scene, SceneWall *wall)
{
    const uint32_t first = (uint32_t)scene->pieces.count;
    if (!OBJECTS[wall->kind].outline(geometry_of(scene, wall), &scene->pieces))
        return false;
    wall->first_piece = first;
    wall->piece_count = (uint32_t)scene->pieces.count - first;
    return true;
}

bool walls_add(Scene *scene, SceneWall wall)
{
    wall.label.number = scene->last_number[wall.kind] + 1;
    if (!append_pieces(scene, &wall) || !ARRAY_PUSH(scene->walls, wall))
        return false;
    scene->last_number[wall.kind]++;
    number_wall(scene, &scene->walls.items[scene->walls.count - 1]);
    return true;
}

bool walls_reshape(Scene *scene, size_t wall)
{
    SceneWall *own = &scene->walls.items[wall];
    const SceneWall old = *own;
    if (!append_pieces(scene, own))
        return false;
    for (size_t i = 0; i < own->piece_count && i < old.piece_count; i++)
        scene->pieces.items[own->first_piece + i].in_world = wall_piece(scene, &old, i)->in_world;
    if (own->piece_count <= old.piece_count) {
        memcpy(&scene->pieces.items[old.first_piece], wall_piece(scene, own, 0),
               own->piece_count * sizeof(Piece));
        scene->pieces.count = own->first_piece;
        own->first_piece = old.first_piece;
    }
    number_all(scene);
    return true;
}

void walls_remove(Scene *scene, size_t wall)
{
    ARRAY_REMOVE(scene->walls, wall);
    number_all(scene);
}

size_t wall_piece_index(const Scene *scene, const SceneWall *wall, const Piece *piece)
{
    const Numbering numbering = wall_numbering(wall, piece);
    return (numbering == NUMBERING_ARCS ? scene->piece_counts[NUMBERING_SEGMENTS] : 0) +
           wall->before[numbering] + piece->rank;
}

const Piece *wall_nearest_piece(const Scene *scene, const SceneWall *wall, Vec point)
{
    const Piece *nearest = wall_piece(scene, wall, 0);
    for (size_t i = 1; i < wall->piece_count; i++)
        if (piece_distance(wall_piece(scene, wall, i), point) < piece_distance(nearest, point))
            nearest = wall_piece(scene, wall, i);
    return nearest;
}

Rect wall_bounds(const Scene *scene, const SceneWall *wall)
{
    Rect bounds = RECT_OF_NOTHING;
    for (size_t i = 0; i < wall->piece_count; i++)
        piece_take_in(&bounds, wall_piece(scene, wall, i));
    return bounds;
}

Vec wall_middle(const Scene *scene, const SceneWall *wall)
{
    if (wall->point_count == 0)
        return wall_piece(scene, wall, 0)->start;
    /* Rounding a corner shortens a segment, and must not move its middle. */
    const Vec *points = &scene->points.items[wall->first_point];
    const Rect ends = rect_between(points[0], points[1]);
    return (Vec){rect_centre(ends).x, wall->kind == OBJECT_BOX ? ends.low.y : rect_centre(ends).y};
}
