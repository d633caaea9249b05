/* After the impacts of an instant: decides how each participant goes on. It may fly, slide, follow
 * a path with its group, or join the resting set. */
#ifndef PHYSICS_EVENTS_LASTING_H
#define PHYSICS_EVENTS_LASTING_H

#include "physics/events/instant.h"

void lasting_settle(Instant *instant);

#endif
