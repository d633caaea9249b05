/* A driven wall moves whatever it hits, so where it leaves a ball no room, it has to halt. */
#ifndef PHYSICS_EVENTS_HALTING_H
#define PHYSICS_EVENTS_HALTING_H

#include "physics/events/instant.h"

/* Halts the walls that would crush this body, or what it all but touches. Returns whether there
 * were any; every support and prediction must then be made afresh. */
bool halting_review(Instant *instant, Id body);

#endif
