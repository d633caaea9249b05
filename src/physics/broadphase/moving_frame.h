/* Balls that have left everything else behind would cross cells for ever. So their cells fly along
 * with them, on the far side of a moving boundary. If any ball reaches that, the frame is given up.
 */
#ifndef PHYSICS_BROADPHASE_MOVING_FRAME_H
#define PHYSICS_BROADPHASE_MOVING_FRAME_H

#include "physics/broadphase/cells.h"

/* Gives a frame to the balls that move as this one does, if that would save many crossings, and
 * otherwise to none. Returns whether anything has changed, in which case the grid must be rebuilt.
 */
bool moving_frame_choose(Grid *grid, Id sample);

/* The grid must then be rebuilt. */
void moving_frame_drop(Grid *grid);

#endif
