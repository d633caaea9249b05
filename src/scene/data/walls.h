/* A scene's walls: their pieces, and where they have got to. */
#ifndef SCENE_DATA_WALLS_H
#define SCENE_DATA_WALLS_H

#include "scene/data/scene.h"

/* What is wrong with its geometry or its motion, or NULL. */
const char *wall_fault_of(const Scene *scene, const SceneWall *wall);

/* Makes its pieces, when it is new or its options have changed. */
void wall_make_pieces(Scene *scene, SceneWall *wall);
/* After any change to the walls. */
bool walls_take_stock(Scene *scene);

const Piece *wall_nearest_piece(const Scene *scene, const SceneWall *wall, Vec point);
/* Of its first segment, or its centre: the point that its x and y are of. */
Vec wall_middle(const Scene *scene, const SceneWall *wall);
Rect wall_bounds(const Scene *scene, const SceneWall *wall);

/* Whether it is a cart or a piston, which forces move. */
static inline bool wall_is_free(const SceneWall *wall)
{
    return wall->motion.mass > 0 && wall->label.kind != OBJECT_PEG;
}

static inline bool wall_is_cart(const SceneWall *wall)
{
    return wall_is_free(wall) && wall->label.kind != OBJECT_PISTON;
}

static inline bool wall_moves(const SceneWall *wall)
{
    return wall_is_free(wall) || wall->velocity_formula || wall->acceleration_formula ||
           !vec_is_zero(wall->motion.velocity) || !vec_is_zero(wall->motion.acceleration);
}

/* Its displacement is from where the scene has it. One that is fixed has gone nowhere. */
static inline CaromMover wall_motion(const SceneWall *wall, const CaromWorld *world)
{
    CaromMover now = wall->def.mover > 0 ? carom_world_mover(world, wall->def.mover - 1)
                                         : (CaromMover){.halted_at = INFINITY};
    now.displacement = carom_sub(now.displacement, wall->moved);
    return now;
}

static inline bool wall_stands(const SceneWall *wall, double time)
{
    return wall->def.until > time;
}

static inline bool wall_is_closed(const SceneWall *wall)
{
    return OBJECTS[wall->label.kind].is_closed ||
           (wall->label.kind == OBJECT_ARC && wall->to - wall->from >= 360);
}

static inline const Piece *wall_piece(const Scene *scene, const SceneWall *wall, size_t index)
{
    return &scene->pieces.items[wall->first_piece + index];
}

#endif
