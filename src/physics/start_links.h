/* Connects the links and the attraction, and refuses what has no
 * answer. */
#ifndef PHYSICS_START_LINKS_H
#define PHYSICS_START_LINKS_H

#include "physics/world.h"

/* Whether the world has anything that needs Extras. */
bool start_needs_extras(const CaromWorld *world);

CaromStatus start_attraction(Space *space);
/* Once every ball has its place. */
CaromStatus start_links(CaromWorld *world);

/* Once the grid is ready for running. */
CaromStatus start_check_groups(CaromWorld *world);

#endif
