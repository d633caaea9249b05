/* A scene's walls: their pieces, the numbers by which a world knows those, and where they have got
 * to. */
#ifndef SCENE_DATA_WALLS_H
#define SCENE_DATA_WALLS_H

#include "scene/data/scene.h"

SceneWall wall_default(ObjectKind kind);

/* What is wrong with its geometry or its motion, or NULL. */
const char *wall_fault_of(const Scene *scene, const SceneWall *wall);

/* These two return false when memory runs out. The first gives the wall its number. */
bool walls_add(Scene *scene, SceneWall wall);
/* After its options or its points have changed. */
bool walls_reshape(Scene *scene, size_t wall);
void walls_remove(Scene *scene, size_t wall);

static inline size_t walls_piece_count(const Scene *scene)
{
    return scene->piece_counts[NUMBERING_SEGMENTS] + scene->piece_counts[NUMBERING_ARCS] +
           scene->piece_counts[NUMBERING_PEGS];
}

static inline Numbering wall_numbering(const SceneWall *wall, const Piece *piece)
{
    if (piece->shape == SHAPE_DISC)
        return NUMBERING_PEGS;
    return piece->shape == SHAPE_ARC || wall->kind == OBJECT_PISTON ? NUMBERING_ARCS
                                                                    : NUMBERING_SEGMENTS;
}

/* Its number less one, among those of its CaromKind. A world starts with the same indices. */
size_t wall_piece_index(const Scene *scene, const SceneWall *wall, const Piece *piece);
const Piece *wall_nearest_piece(const Scene *scene, const SceneWall *wall, Vec point);
/* Of its first segment, or its centre: the point that its x and y are of. */
Vec wall_middle(const Scene *scene, const SceneWall *wall);
Rect wall_bounds(const Scene *scene, const SceneWall *wall);

/* Whether it is a cart or a piston, which forces move. */
static inline bool wall_is_free(const SceneWall *wall)
{
    return wall->mass > 0 && wall->kind != OBJECT_PEG;
}

static inline bool wall_is_cart(const SceneWall *wall)
{
    return wall_is_free(wall) && wall->kind != OBJECT_PISTON;
}

static inline bool wall_moves(const SceneWall *wall)
{
    return wall_is_free(wall) || wall->velocity_formula || wall->acceleration_formula ||
           !vec_is_zero(wall->velocity) || !vec_is_zero(wall->acceleration);
}

/* Its displacement is from where the scene has it. One that is fixed has gone nowhere. */
static inline CaromMover wall_motion(const SceneWall *wall, const CaromWorld *world)
{
    CaromMover now = wall->mover > 0 ? carom_world_mover(world, wall->mover - 1)
                                     : (CaromMover){.halted_at = INFINITY};
    now.displacement = carom_sub(now.displacement, wall->moved);
    return now;
}

static inline bool wall_stands(const SceneWall *wall, double time)
{
    return wall->until > time;
}

static inline bool wall_is_closed(const SceneWall *wall)
{
    return OBJECTS[wall->kind].is_closed ||
           (wall->kind == OBJECT_ARC && wall->to - wall->from >= 360);
}

static inline const Piece *wall_piece(const Scene *scene, const SceneWall *wall, size_t index)
{
    return &scene->pieces.items[wall->first_piece + index];
}

#endif
