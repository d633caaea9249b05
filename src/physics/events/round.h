/* One round of an instant: the impulses on the touches that are striking. */
#ifndef PHYSICS_EVENTS_ROUND_H
#define PHYSICS_EVENTS_ROUND_H

#include "physics/events/instant.h"

/* Makes rigid the touches that run from fixture to fixture with no room to rebound into. */
void round_mark_blocked(Instant *instant);

/* Applies and books the impulses. False if rigid touches could not be brought to rest, in which
 * case more rounds would not help. */
bool round_take(Instant *instant);

#endif
