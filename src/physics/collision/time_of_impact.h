/* When a pair will next need attention, found by conservative advancement. */
#ifndef PHYSICS_COLLISION_TIME_OF_IMPACT_H
#define PHYSICS_COLLISION_TIME_OF_IMPACT_H

#include "physics/collision/narrowphase.h"

/* The wait until the pair strikes or comes to press, or INFINITY if that is past `horizon`. It may
 * fall short, but is never too long. */
double time_of_impact(Pair pair, Gap gap, double horizon);

/* A slow pair in a pile is the solver's business until it sinks to MAX_PENETRATION. Past that each
 * check allows a little more, so that time moves on even if the pair stays pressed. */
double time_to_sink(const Pair *pair, const Gap *gap);

#endif
