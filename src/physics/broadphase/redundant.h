/* Walls that are laid on top of each other. */
#ifndef PHYSICS_BROADPHASE_REDUNDANT_H
#define PHYSICS_BROADPHASE_REDUNDANT_H

#include "physics/core/space.h"

/* Removes each fixture that lies wholly on earlier ones with the same surface. No ball could ever
 * be said to strike it. */
void redundant_fixtures_remove(Space *space);

#endif
