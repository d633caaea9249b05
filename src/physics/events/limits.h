/* Links in an impact. A rod, a join or a taut string passes an impulse on within the same round,
 * and a string that snaps taut is an impact of its own. */
#ifndef PHYSICS_EVENTS_LIMITS_H
#define PHYSICS_EVENTS_LIMITS_H

#include "physics/events/instant.h"

/* Lists those of a link's constraints that are at their limits. */
void limits_add(Instant *instant, uint32_t link);

/* Returns how many are being broken, and so need a round. */
size_t limits_judge(Instant *instant);

/* Whether a rod or a join is being broken, as by the velocities of the start. That must be mended
 * in a round of its own: mixed with rebounds, it could add energy. */
bool limits_need_mending(const Instant *instant);

/* Whether it takes part in the coming round. If so, fills in all of its tie but the bodies. */
bool limits_choose(const Instant *instant, Limit *limit, bool stopping, Tie *tie);

#endif
