/* Finds a group's members and constraints. */
#ifndef PHYSICS_GROUPS_GATHER_H
#define PHYSICS_GROUPS_GATHER_H

#include "physics/groups/group.h"

/* Empties the group, and takes in this body and all that is tied to it. */
void gather_from(Group *group, Id seed);

/* After a solution: makes contacts of the balls that press on each other, and takes them in.
 * Returns whether there were any. */
bool gather_pressing(Group *group);

/* Whether it is a pile rather than a mechanism, and should be left to the resting set. */
bool gather_is_pile(const Group *group);

/* Lists a constraint. NULL when memory runs out. */
Active *gather_active(Group *group, const Constraint *constraint, Role role);

/* Clears the marks on the members. */
void gather_finish(const Group *group);

#endif
