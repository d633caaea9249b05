/* Point particles. A centre that is exactly on a wall has no side, so each has a skin: a radius
 * that is far above rounding and far below anything that could be measured. It is lifted off the
 * walls by that much when it is put down, and readers are told where it would be without it. */
#ifndef PHYSICS_OBJECTS_POINTS_H
#define PHYSICS_OBJECTS_POINTS_H

#include "physics/world/world.h"

/* Chooses the skin from the size of the world and of this place, unless it has one. Returns it. */
double points_skin(Space *space, Vec place);

/* Moves a point clear of what it lies on, to the side given: see CaromBallDef. */
void points_lift(Space *space, Id ball, Vec side);

/* Where a reader sees it. `side` gets the way from the walls that it lies on, or zero. */
Vec points_read(const Space *space, Id ball, double time, Vec *side);

#endif
