/* Gathers what takes part in an instant: bodies, their touches, and the limits of their links. */
#ifndef PHYSICS_EVENTS_PARTICIPANTS_H
#define PHYSICS_EVENTS_PARTICIPANTS_H

#include "physics/events/instant.h"

/* Starts afresh from one body. A gap within `margin` radii counts as a touch. */
void participants_begin(Instant *instant, Id body, double margin);

/* Adds a ball or a piston's segment, along with its group and whatever it is linked to. Does
 * nothing for any other fixture. */
void participants_admit(Instant *instant, Id id);

/* Adds a body whose motion has been changed without an impact, so that it is predicted again. */
void participants_add_bystander(Instant *instant, Id body);

/* Clears the marks on the bodies. The lists stay. */
void participants_end(Instant *instant);

#endif
