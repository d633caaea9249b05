#include "scene/data/walls.h"

#include <string.h>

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
    const bool is_accelerated =
        wall->acceleration_formula || !vec_is_zero(wall->motion.acceleration);
    if (wall_is_free(wall) && (is_accelerated || wall->velocity_formula))
        return "a wall with a mass is moved by forces, so it takes force=, and neither a= nor a "
               "formula for v=";
    if (!wall_is_free(wall) && (wall->force_formula || !vec_is_zero(wall->motion.force) ||
                                wall->along != 0 || wall->motion.track_friction > 0))
        return "force=, along= and track_friction= are for a cart, so give this wall a mass with "
               "m=";
    return wall->velocity_formula && is_accelerated
               ? "a formula for v= fixes the acceleration too, so leave out a="
               : NULL;
}

const char *wall_fault_of(const Scene *scene, const SceneWall *wall)
{
    const char *fault = OBJECTS[wall->label.kind].fault
                            ? OBJECTS[wall->label.kind].fault(geometry_of(scene, wall))
                            : NULL;
    return fault ? fault : fault_in_motion(wall);
}

void wall_make_pieces(Scene *scene, SceneWall *wall)
{
    const SceneWall old = *wall;
    wall->first_piece = (uint32_t)scene->pieces.count;
    OBJECTS[wall->label.kind].outline(geometry_of(scene, wall), &scene->pieces);
    wall->piece_count = (uint32_t)scene->pieces.count - wall->first_piece;
    scene->piece_count += (size_t)wall->piece_count - old.piece_count;
    for (size_t i = 0; i < wall->piece_count && i < old.piece_count; i++)
        scene->pieces.items[wall->first_piece + i].index = wall_piece(scene, &old, i)->index;
    if (wall->piece_count <= old.piece_count) {
        memcpy(&scene->pieces.items[old.first_piece], wall_piece(scene, wall, 0),
               wall->piece_count * sizeof(Piece));
        scene->pieces.count = wall->first_piece;
        wall->first_piece = old.first_piece;
    }
}

bool walls_take_stock(Scene *scene)
{
    scene->mover_count = 0;
    memset(scene->shape_counts, 0, sizeof scene->shape_counts);
    for (size_t w = 0; w < scene->walls.count; w++) {
        const SceneWall *wall = &scene->walls.items[w];
        scene->mover_count += wall->def.mover > 0;
        for (size_t i = 0; i < wall->piece_count; i++) {
            const Piece *piece = wall_piece(scene, wall, i);
            const bool is_peg = piece->shape == SHAPE_DISC;
            scene->shape_counts[piece->shape]++;
            if (piece->index >= scene->owners[is_peg].count)
                ARRAY_RESIZE(scene->owners[is_peg], (size_t)piece->index + 1);
            scene->owners[is_peg].items[piece->index] = (uint32_t)w;
        }
    }
    return true;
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
    return (Vec){rect_centre(ends).x,
                 wall->label.kind == OBJECT_BOX ? ends.low.y : rect_centre(ends).y};
}
