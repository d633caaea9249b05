/* Links that lie dead straight between fixed points cannot give way sideways without stretching,
 * and cannot hold a sideways load with any finite tension. Such a scene has no answer. */
#ifndef PHYSICS_GROUPS_DEAD_STRAIGHT_H
#define PHYSICS_GROUPS_DEAD_STRAIGHT_H

#include "physics/groups/group.h"

/* A link of this body's group that is so placed and loaded, or NO_LINK. Call it before the start.
 */
uint32_t dead_straight_find(Group *group, Id seed);

#endif
