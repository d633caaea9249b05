/* An island: members of the crowd that are joined by contacts, and so are solved together. */
#ifndef PHYSICS_ISLAND_H
#define PHYSICS_ISLAND_H

#include "physics/world.h"

/* Gives each member its acceleration for the coming tick, or puts the island to sleep. */
void island_solve(CaromWorld *world, uint32_t leader);

#endif
