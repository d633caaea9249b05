/* Simultaneous impacts: everything that happens around one ball at one instant. */
#ifndef PHYSICS_EVENTS_SIMULTANEOUS_H
#define PHYSICS_EVENTS_SIMULTANEOUS_H

#include "physics/events/instant.h"

/* Resolves the ball's impacts and those that they set off, then predicts for all who took part. */
void instant_resolve(Instant *instant, Id ball);

#endif
