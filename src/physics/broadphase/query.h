/* Asks which balls are near a place. Unlike a search for neighbours, it leaves no trace on the
 * choice of the cells' size, and so none on the motion. */
#ifndef PHYSICS_BROADPHASE_QUERY_H
#define PHYSICS_BROADPHASE_QUERY_H

#include "physics/broadphase/cells.h"

/* The points within `radius` of a segment, which may be a point. */
typedef struct {
    Vec start, end;
    double radius;
} Capsule;

/* Lists, in place of what was there, at least the balls that could touch it without leaving their
 * cells. Ghosts may be left out unless they are asked for. */
void query_balls(Grid *grid, Capsule capsule, bool with_ghosts, IdList *found);

#endif
