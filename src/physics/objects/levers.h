/* Rods as rigid bodies. A lever's first leg is an ordinary rod, and each other body is pinned to a
 * place along that. A rod's own mass is two more such bodies, which nobody sees: halves of it, at
 * 1 / sqrt(12) of its length from the middle, have the same centre and the same inertia. */
#ifndef PHYSICS_OBJECTS_LEVERS_H
#define PHYSICS_OBJECTS_LEVERS_H

#include "physics/world/world.h"

/* For a rod, from where its anchors are now: puts its longest leg first, and finds the places of
 * the others. If they are not in line it returns the ball that is furthest off, and by how far. */
Id levers_measure(Space *space, Link *rod, double *distance);

/* Gives a rod that is attached the bodies that its `mass` calls for, at rest on it. Those that it
 * had, and its other bodies, must be up to date, and in no pile. */
void levers_set_mass(CaromWorld *world, uint32_t index);
/* Takes such a body out of the world if its rod has let go of it. */
void levers_drop_if_loose(CaromWorld *world, Id body);
/* Shares out an impulse on one of a rod's balls between those bodies. */
void levers_take_impulse(Space *space, const Link *rod, Id ball, Vec impulse);

/* How many legs are those of its anchors, which come first. */
size_t levers_anchored_legs(const Space *space, const Link *rod);
/* Where its two ends are, as shares of its first leg. */
Vec levers_extent(const Space *space, const Link *rod);

/* All but the force of its pivot. */
CaromRod levers_read(const Space *space, const Link *rod, double time);

#endif
