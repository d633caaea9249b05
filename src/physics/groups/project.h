/* Puts a group's bodies exactly on the constraints that bear a load. Without that, rounding would
 * add up from step to step, and a rod would slowly stretch. */
#ifndef PHYSICS_GROUPS_PROJECT_H
#define PHYSICS_GROUPS_PROJECT_H

#include "physics/groups/group.h"

typedef enum {
    PROJECTION_DONE,
    PROJECTION_LARGE, /* more than rounding, as on leaving a pile, so the forces must be found again
                       */
    PROJECTION_JAMMED /* not made, since friction would have given energy */
} Projection;

/* With the system as reactions_find has left it. */
Projection project_positions(Group *group);
Projection project_velocities(Group *group);

#endif
