/* The broad phase: which things are near enough to a ball that it might touch them. */
#ifndef PHYSICS_BROADPHASE_GRID_H
#define PHYSICS_BROADPHASE_GRID_H

#include "physics/broadphase/cells.h"

/* Lists every fixture and placed ball afresh, in cells of the grid's present side. */
void grid_rebuild(Grid *grid);
/* Sets the ball's cell from its position, without listing it. */
void grid_locate(Grid *grid, Id ball);
void grid_insert(Grid *grid, Id ball);
void grid_remove(Grid *grid, Id ball);

/* Appends what the ball could touch before one of the two changes cell. Small balls are sought only
 * in the block. */
void grid_neighbours(Grid *grid, Id ball, Block block, IdList *found);
/* Every search reports here, to guide the cell size and to use up the work budget. */
void grid_count_search(Grid *grid, size_t found);
/* Moves the ball through its exit side. Returns the cells that have come within its reach. */
Block grid_cross(Grid *grid, Id ball);
/* How long until the ball leaves its cell. Sets its exit side. */
double grid_time_to_exit(const Grid *grid, Body *body, Motion motion);

static inline Neighbours neighbours_find(Grid *grid, Id ball)
{
    IdList *list = &grid->neighbours;
    const size_t first = list->count;
    grid_neighbours(grid, ball, block_around(body_of(grid->space, ball)->cell), list);
    return (Neighbours){list, (uint32_t)first, (uint32_t)(list->count - first)};
}

/* The same, in place of all that were found before. */
static inline Neighbours neighbours_find_afresh(Grid *grid, Id ball)
{
    grid->neighbours.count = 0;
    return neighbours_find(grid, ball);
}

#endif
