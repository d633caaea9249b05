/* Simultaneous impacts: everything that happens around one body at one instant. */
#ifndef PHYSICS_IMPACTS_SIMULTANEOUS_H
#define PHYSICS_IMPACTS_SIMULTANEOUS_H

#include "physics/impacts/instant.h"

/* Resolves the body's impacts and those that they set off, then predicts for all who took part. */
void instant_resolve(Instant *instant, Id body);

/* The same with no rebounds, for everything that all but touches the body. */
void instant_stop(Instant *instant, Id body);

#endif
