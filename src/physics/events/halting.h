/* A driven wall moves whatever it hits, so where it leaves a ball no room, it has to halt. */
#ifndef PHYSICS_EVENTS_HALTING_H
#define PHYSICS_EVENTS_HALTING_H

#include "physics/events/instant.h"

/* Halts the walls that would crush this body, or what it all but touches. Returns whether there
 * were any; every support and prediction must then be made afresh. */
bool halting_review(Instant *instant, Id body);

/* Whether any wall has been marked as overloaded. */
bool halting_is_due(const Space *space);
/* Halts those, with the same consequences. */
void halting_take_overloaded(Instant *instant);

#endif
