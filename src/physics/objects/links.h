/* Links, once their ends have their places. */
#ifndef PHYSICS_OBJECTS_LINKS_H
#define PHYSICS_OBJECTS_LINKS_H

#include "physics/world/world.h"

/* Gives it its length, or a join its direction, from where its ends are now. Then puts it in its
 * bodies' lists, with a stop at each pulley, unless it is there already. */
CaromStatus links_connect(CaromWorld *world, uint32_t index);
/* Refuses the first of the waiting links whose group has too many links, or no answer. */
CaromStatus links_check_waiting(CaromWorld *world);
/* As world_refuse_for, for the link that the public functions know by this number. */
CaromStatus links_refuse_for(CaromWorld *world, CaromReason reason, size_t number);

/* Gives each ball with no mass its typical mass, from the bodies that it is linked to. Returns one
 * that is linked to no mass at all, or NO_ID. */
Id links_set_typical_masses(CaromWorld *world);

/* A ball whose formulas name others is tied to them by links that exert no force. */

/* Lists in the world's `named` the balls that these forces name. Checks that they are all there,
 * and within their limit if these balls get these forces. */
CaromStatus links_check_names(CaromWorld *world, size_t first, size_t count,
                              const CaromForcesDef *def);
/* Ties a ball to those that have been listed, and unties it from the rest. */
void links_tie_to_named(CaromWorld *world, Id ball);

/* Rods as rigid bodies, in levers.c. A lever's first leg is an ordinary rod, and each other body is
 * pinned to a place along that. A rod's own mass is two more such bodies, which nobody sees: halves
 * of it, at 1 / sqrt(12) of its length from the middle, have the same centre and the same inertia.
 */
enum { LEVER_HALVES = 2 };

/* For a rod, from where its anchors are now: puts its longest leg first, and finds the places of
 * the others. If they are not in line it returns the ball that is furthest off, and by how far. */
Id levers_measure(Space *space, Link *rod, double *distance);

/* Gives a rod that is attached the bodies that its `mass` calls for, at rest on it. Those that it
 * had, and its other bodies, must be up to date, and in no pile. */
void levers_set_mass(CaromWorld *world, uint32_t index);
/* Whether a body is one of those, and its rod has let go of it. */
bool levers_is_loose_half(const Space *space, Id body);
/* Shares out an impulse on one of a rod's balls between those bodies. */
void levers_take_impulse(Space *space, const Link *rod, Id ball, Vec impulse);

/* How many legs are those of its anchors, which come first. */
size_t levers_anchored_legs(const Space *space, const Link *rod);
/* As shares of its first leg, one of its ends is at 1, and the other is here. */
double levers_low_end(const Space *space, const Link *rod);

/* All but the force of its pivot. */
CaromRod levers_read(const Space *space, const Link *rod, double time);

#endif
