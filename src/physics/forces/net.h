/* The forces that vary, taken together: springs, attraction and drag. */
#ifndef PHYSICS_FORCES_NET_H
#define PHYSICS_FORCES_NET_H

#include "physics/forces/series.h"

/* Of springs and attraction, with everything moved on from `time` at its velocity for `ahead`. */
Vec net_force_at_a_distance(const Space *space, Id ball, double time, double ahead);

/* A ball's share of the potential energy in those. */
typedef struct {
    double elastic, attraction;
} StoredEnergy;

StoredEnergy net_stored_energy(const Space *space, Id ball, double time);

static inline double net_stored_now(const Space *space, Id ball)
{
    const StoredEnergy energy = net_stored_energy(space, ball, space->now);
    return energy.elastic + energy.attraction;
}

/* The power that drag and damping take from a ball, at present. */
double net_dissipation(const Space *space, Id ball);

/* The time in which its springs or attraction could change a ball's motion much, or INFINITY. */
double net_time_scale(const Space *space, Id ball);

/* Makes room on the scratch pad for the particles' forces. False when memory runs out. */
bool net_reserve(Expansion *e);
/* Sets the present term of each particle's force, and of the loss. */
void net_expand(Expansion *e);

#endif
