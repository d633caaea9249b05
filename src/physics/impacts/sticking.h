/* Sticky balls and walls. What strikes one is stopped against it, and then joined to it by a link.
 */
#ifndef PHYSICS_IMPACTS_STICKING_H
#define PHYSICS_IMPACTS_STICKING_H

#include "physics/impacts/instant.h"

/* For a touch that is striking: if it is sticky, takes away its rebound and its slip. */
void sticking_prepare(const Space *space, Touch *touch);

/* After a round. */
void sticking_join(Instant *instant);

/* Sets up a join, whose ends and fixture are known, to keep them as they are now. Returns its
 * anchor. */
Vec sticking_set_up(const Space *space, Link *join);

#endif
