/* The shapes of a scene's walls, their pieces, and where they have got to. */
#ifndef SCENE_DATA_WALLS_H
#define SCENE_DATA_WALLS_H

#include "scene/data/scene.h"

/* Of a segment or an arc; for a disc, its centre. */
static inline Vec piece_nearest(const Piece *piece, Vec point)
{
    return piece->shape == SHAPE_ARC
               ? arc_nearest(piece->start, piece->radius, piece->sector, point)
               : carom_nearest_on_segment(point, piece->start, piece->end);
}

/* 0 unless it is a disc. */
static inline double piece_thickness(const Piece *piece)
{
    return piece->shape == SHAPE_DISC ? piece->radius : 0;
}

/* The middle of a segment or of an arc's curve; for a disc, its centre. */
Vec piece_middle(const Piece *piece);
/* In radians, above 0 and up to a whole turn. */
double piece_sweep(const Piece *arc);
/* Of a segment or of an arc's curve. */
double piece_length(const Piece *piece);

/* How far a point is from the piece's surface; negative inside a disc. */
static inline double piece_distance(const Piece *piece, Vec point)
{
    return carom_length(carom_sub(point, piece_nearest(piece, point))) - piece_thickness(piece);
}

static inline Piece piece_moved(Piece piece, Vec displacement)
{
    piece.start = carom_add(piece.start, displacement);
    piece.end = carom_add(piece.end, displacement);
    return piece;
}

/* These say what is wrong with a shape, or with a wall's motion; or else they give NULL. */
const char *rectangle_fault(Vec corner, Vec opposite);
const char *wall_fault(const Scene *scene, const SceneWall *wall);
const char *field_fault(const Scene *scene, const SceneField *field);

/* Makes its pieces, when it is new or its options have changed. */
void wall_make_pieces(Scene *scene, SceneWall *wall);
/* After any change to the walls. */
void walls_recount(Scene *scene);

const Piece *wall_nearest_piece(const Scene *scene, const SceneWall *wall, Vec point);
/* Of its first segment, or its centre: the point that its x and y are of. */
Vec wall_middle(const Scene *scene, const SceneWall *wall);
/* Its centre of mass, with the mass spread evenly along its segments and arcs. Not for a peg. */
Vec wall_centroid(const Scene *scene, const SceneWall *wall);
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
    return wall_is_free(wall) || wall->is_anchor || wall->velocity_formula ||
           wall->acceleration_formula || !vec_is_zero(wall->motion.velocity) ||
           !vec_is_zero(wall->motion.acceleration);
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
