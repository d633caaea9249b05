/* A ball has one contact with a fixture, but it can touch both ends of an arc at once, as an egg
 * does in its cup. Such an arc is therefore cut into two halves, which share its number. */
#ifndef PHYSICS_OBJECTS_ARCS_H
#define PHYSICS_OBJECTS_ARCS_H

#include "physics/core/space.h"

/* Cuts those that a ball of this radius calls for. Returns whether there were any. */
bool arcs_halve(Space *space, double radius);

#endif
