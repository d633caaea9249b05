/* Chooses the size of the grid's cells, which decides the engine's speed. */
#ifndef PHYSICS_BROADPHASE_GRID_SIZE_H
#define PHYSICS_BROADPHASE_GRID_SIZE_H

#include "physics/broadphase/cells.h"
#include "physics/broadphase/grid.h"

/* Balls that have left everything else behind would cross cells for ever. So their cells fly along
 * with them, on the far side of a moving boundary. If any ball reaches that, the frame is given up.
 */

/* The grid must then be rebuilt. */
void moving_frame_drop(Grid *grid);

/* Makes a grid of the smallest cells that suit the scene, fit for finding overlaps. */
void grid_size_for_start(Grid *grid);

/* Remakes it for running, with cells that suit the density that the searches since have found. */
void grid_size_for_running(Grid *grid, double tree_margin);

/* Remakes it if the cells have come to be too small or too large, or if balls like the sample call
 * for a moving frame. True if it did. */
bool grid_size_review(Grid *grid, Id sample);

static inline bool grid_size_review_is_due(const Grid *grid)
{
    return grid->searches > 4 * grid->levels[0].buckets.count;
}

#endif
