/* Adding forces, links and movers to a world. */
#ifndef PHYSICS_BUILD_FORCES_H
#define PHYSICS_BUILD_FORCES_H

#include "physics/world.h"

/* Gives every body its Extras, if it has none yet. False when memory runs out. */
bool world_add_extras(CaromWorld *world);

#endif
