/* The broad phase: which things are near enough to a ball that it might touch them. */
#ifndef PHYSICS_BROADPHASE_NEIGHBOURS_H
#define PHYSICS_BROADPHASE_NEIGHBOURS_H

#include "physics/broadphase/grid.h"

/* Adds to the grid's `neighbours` what the ball could touch before one of the two changes cell.
 * Balls of its own level are sought only in the block. */
Neighbours neighbours_in(Grid *grid, Id ball, Block block);

/* Every search reports here, to guide the cell size and to use up the work budget. */
static inline void neighbours_count_search(Grid *grid, size_t in_cells, size_t in_all)
{
    grid->searches++;
    grid->found += in_cells;
    grid->space->cost += in_all + 4;
}

static inline Neighbours neighbours_find(Grid *grid, Id ball)
{
    return neighbours_in(grid, ball, block_around(body_of(grid->space, ball)->cell));
}

/* The same, in place of all that were found before. */
static inline Neighbours neighbours_find_afresh(Grid *grid, Id ball)
{
    grid->neighbours.count = 0;
    return neighbours_find(grid, ball);
}

/* Asks which balls are near a place. Unlike a search for neighbours, it leaves no trace on the
 * choice of the cells' size, and so none on the motion. */

/* The points within `radius` of a segment, which may be a point. */
typedef struct {
    Vec start, end;
    double radius;
} Capsule;

/* Lists, in place of what was there, at least the balls that could touch it without leaving their
 * cells. Ghosts may be left out unless they are asked for. */
void query_balls(Grid *grid, Capsule capsule, bool with_ghosts, IdList *found);

#endif
