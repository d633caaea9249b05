/* Sticky balls and walls. What strikes one is stopped against it, and then joined to it by a link.
 */
#ifndef PHYSICS_EVENTS_STICKING_H
#define PHYSICS_EVENTS_STICKING_H

#include "physics/events/instant.h"

/* Whether they would stick if they struck. */
bool sticking_applies(const Space *space, const Touch *touch);

/* For a touch that is striking: if it is sticky, takes away its rebound and its slip. */
void sticking_prepare(const Space *space, Touch *touch);

/* After a round. */
void sticking_join(Instant *instant);

/* The link that keeps a ball as it is now against another ball, or against a fixture. */
Link sticking_link(const Space *space, Id ball, Id other);

#endif
