/* Surfaces that do more than rebound: hot walls, and sticky balls and walls. */
#ifndef PHYSICS_IMPACTS_SURFACES_H
#define PHYSICS_IMPACTS_SURFACES_H

#include "physics/impacts/instant.h"

/* A hot wall sends a ball off as if it came out of a gas at the wall's temperature. */

/* In place of a round, if any ball is striking one. Returns whether one was. */
bool hot_walls_strike(Instant *instant);

/* What strikes something sticky is stopped against it, and then joined to it by a link. */

/* For a touch that is striking: if it is sticky, takes away its rebound and its slip. */
void sticking_prepare(const Space *space, Touch *touch);

/* After a round. */
void sticking_join(Instant *instant);

/* Sets up a join, whose ends and fixture are known, to keep them as they are now. Returns its
 * anchor. */
Vec sticking_set_up(const Space *space, Link *join);

#endif
