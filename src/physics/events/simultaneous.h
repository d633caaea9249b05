/* Simultaneous impacts: everything that happens around one ball at one instant. */
#ifndef PHYSICS_EVENTS_SIMULTANEOUS_H
#define PHYSICS_EVENTS_SIMULTANEOUS_H

#include "physics/events/instant.h"

/* Resolves the ball's impacts and those that they set off, then predicts for all who took part. */
void instant_resolve(Instant *instant, Id ball);

/* The same with no rebounds, for everything that all but touches the ball. */
void instant_stop(Instant *instant, Id ball);

#endif
