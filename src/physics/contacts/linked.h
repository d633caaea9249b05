/* Links and varying forces within a pile. Springs and attraction give the force that they will have
 * half a step ahead, which is Verlet's method. Rods, strings and joins are ties in the solver. */
#ifndef PHYSICS_CONTACTS_LINKED_H
#define PHYSICS_CONTACTS_LINKED_H

#include "physics/contacts/island.h"

/* The velocity that a member would have after the step, with no contacts and no ties. */
Vec linked_unhindered(const RestingSet *resting, Id ball);

/* Adds to the island's survey what its links call for. */
void linked_survey(const RestingSet *resting, Island *island);

/* For the velocities; or, with an `easing` above 0, for moves that mend that share of each error.
 */
void linked_add_ties(const RestingSet *resting, const Island *island, double easing);

/* Keeps the ties' forces, to be read and to start the next step from. */
void linked_take_forces(RestingSet *resting, const Island *island);

#endif
