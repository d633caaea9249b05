/* One round of an instant: the impulses on the touches that are striking. */
#ifndef PHYSICS_ROUND_H
#define PHYSICS_ROUND_H

#include "physics/world.h"

/* Makes rigid the touches that run from fixture to fixture with no room to rebound into. */
void round_mark_blocked(CaromWorld *world);

/* Applies and books the impulses. False if rigid touches could not be brought to rest, in which
 * case more rounds would not help. */
bool round_take(CaromWorld *world);

#endif
