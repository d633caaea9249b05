/* Newton's law of gravitation, between balls and toward pegs that have a mass. */
#ifndef PHYSICS_FORCES_ATTRACTION_H
#define PHYSICS_FORCES_ATTRACTION_H

#include "physics/forces/series.h"

typedef struct {
    Vec force;
    double energy; /* with half of what it shares with each other ball */
} Attraction;

/* On a ball, with everything moved on from `time` at its velocity for `ahead`. */
Attraction attraction_on(const Space *space, Id ball, double time, double ahead);

/* How many pairs attraction_expand goes through for a ball, at most. */
static inline size_t attraction_pairs(const Space *space)
{
    return space->attracting.count + space->attractors.count;
}

/* Between this ball and the pegs, and the balls that come before it. */
void attraction_expand(Expansion *e, Particle *ball);

#endif
