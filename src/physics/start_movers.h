/* Gives each mover its body, and each piston its guide and its stops. */
#ifndef PHYSICS_START_MOVERS_H
#define PHYSICS_START_MOVERS_H

#include "physics/world.h"

/* Before the grid is built. */
CaromStatus start_movers(CaromWorld *world);
/* After the links that were added have been connected. */
void start_pistons(CaromWorld *world);

#endif
