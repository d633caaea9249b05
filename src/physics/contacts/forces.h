/* The forces within one component of a pile, for one step. Springs and the like give the force that
 * they will have half a step ahead, which is Verlet's method. Drag acts on the velocity at the
 * step's end, so that it can never overshoot. */
#ifndef PHYSICS_CONTACTS_FORCES_H
#define PHYSICS_CONTACTS_FORCES_H

#include "physics/contacts/component.h"

/* Gives each member its motion for the coming step. False if a moving wall has stalled instead. */
bool contact_forces_solve(const Component *component);

/* For one that was saved asleep. If it is at rest and its contacts can hold it, sets their forces.
 * Otherwise returns false, and changes nothing. */
bool contact_forces_hold(const Component *component);

#endif
