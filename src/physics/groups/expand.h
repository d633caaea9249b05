/* The Taylor series of a group's motion, under its forces and constraints. */
#ifndef PHYSICS_GROUPS_EXPAND_H
#define PHYSICS_GROUPS_EXPAND_H

#include "physics/groups/group.h"

/* Takes the particles' places and velocities from their bodies, as the first terms. */
void expand_begin(Group *group);

/* Sets up term k in the group's system: the accelerations that the forces would give, and the rows'
 * directions and targets. */
void expand_load(Group *group, size_t k);

/* Works out every term, with the rows' states as they are. */
void expand_all(Group *group);

/* The position of a constraint's first body as seen from its second. */
VecPolynomial expand_relative(const Group *group, const Constraint *constraint);

#endif
