/* The parts of starting a world, in the order that start.c calls them. */
#ifndef PHYSICS_START_H
#define PHYSICS_START_H

#include "physics/world.h"

/* Whether the world has anything that needs Extras. */
bool start_needs_extras(const CaromWorld *world);
CaromStatus start_attraction(Space *space);
/* Gives each mover its body. */
CaromStatus start_movers(CaromWorld *world);
/* A ball has one contact with a fixture, but it can touch both ends of an arc at once, as an egg
 * does in its cup. Such an arc is therefore cut into two halves, which share its number. */
void start_arcs(Space *space);
/* Once every ball has its place: connects the links, and gives each piston its guide and stops. */
CaromStatus start_links(CaromWorld *world);
void start_pistons(CaromWorld *world);
/* Once the grid is ready for running: refuses links that are too many, or have no answer. */
CaromStatus start_check_islands(CaromWorld *world);

#endif
