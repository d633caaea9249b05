/* A chain of points as pieces of wall, with its corners sharp or rounded. */
#ifndef SCENE_DATA_OUTLINE_H
#define SCENE_DATA_OUTLINE_H

#include "scene/data/piece.h"

typedef struct {
    const Vec *points;
    size_t count;
    bool is_closed;
    double round; /* the radius of each corner, or 0 */
} Outline;

/* Whether each segment is long enough for the arcs at its ends. */
bool outline_fits(Outline outline);

/* Appends them in order along the chain. False when memory runs out. */
bool outline_add_pieces(Outline outline, PieceList *pieces);

#endif
