/* The pieces that walls are made of. */
#ifndef SCENE_DATA_PIECE_H
#define SCENE_DATA_PIECE_H

#include "base/array.h"
#include "physics/core/shape.h"

/* A segment; or a disc or an arc, with its centre for both ends. */
typedef struct {
    Shape shape;
    Vec start, end;
    double radius;
    Sector sector;  /* of an arc */
    uint32_t index; /* in the world; users number it from 1 */
} Piece;

typedef ARRAY(Piece) PieceList;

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
void piece_take_in(Rect *rect, const Piece *piece);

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

/* A chain of points, with its corners sharp or rounded. */
typedef struct {
    const Vec *points;
    size_t count;
    bool is_closed;
    double round; /* the radius of each corner, or 0 */
} Chain;

/* Whether each segment is long enough for the arcs at its ends. */
bool chain_fits(Chain chain);

/* Appends them in order along the chain. False when memory runs out. */
bool chain_add_pieces(Chain chain, PieceList *pieces);

#endif
