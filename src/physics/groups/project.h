/* Puts a group's bodies exactly on the constraints that bear a load. Without that, rounding would
 * add up from step to step, and a rod would slowly stretch. */
#ifndef PHYSICS_GROUPS_PROJECT_H
#define PHYSICS_GROUPS_PROJECT_H

#include "physics/groups/group.h"

/* With the system as reactions_find has left it. These return whether they have changed more than
 * rounding, as on leaving a pile, so that it must be solved again. */
bool project_positions(Group *group);
bool project_velocities(Group *group);

#endif
