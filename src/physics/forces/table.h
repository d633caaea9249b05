/* The forces that vary, taken together. */
#ifndef PHYSICS_FORCES_TABLE_H
#define PHYSICS_FORCES_TABLE_H

#include "physics/forces/expansion.h"

/* Sets the present term of each particle's force, and of the loss. */
void forces_expand(Expansion *e);

/* How to take a probe. */
typedef struct {
    double time;
    double ahead; /* positions are moved on at their velocities for so long */
    CaromForce *list;
    size_t capacity;
} ProbeRequest;

/* The forces on one body at one moment. It writes nothing to the world. */
Probe forces_probe(const Space *space, Id body, ProbeRequest request);

/* A body's share of the potential energy in those forces, at present. */
static inline double forces_stored_energy(const Space *space, Id body)
{
    const Probe probe = forces_probe(space, body, (ProbeRequest){.time = space->now});
    return probe_energy(&probe);
}

/* Whether the forces on a body may change while everything near it is at rest. */
bool forces_are_timed(const Space *space, Id body);

#endif
