/* A ball has one contact with a fixture, but it can touch both ends of an arc at once, as an egg
 * does in its cup. Such an arc is therefore cut into two halves, which share its number. */
#ifndef PHYSICS_START_ARCS_H
#define PHYSICS_START_ARCS_H

#include "physics/core/space.h"

/* After the movers have been started, and before the grid is built. */
void start_arcs(Space *space);

#endif
