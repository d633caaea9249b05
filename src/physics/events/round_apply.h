/* Gives the balls the impulses of a round, and books them. */
#ifndef PHYSICS_EVENTS_ROUND_APPLY_H
#define PHYSICS_EVENTS_ROUND_APPLY_H

#include "physics/events/instant.h"

/* For what the round has put in the solver. False if the answer was unfinished, or was not used
 * because it overloads a driven wall. */
bool round_apply(Instant *instant, bool stopping);

#endif
