/* Links that lie dead straight between fixed points cannot give way sideways without stretching,
 * and cannot hold a sideways load with any finite tension. Such a scene has no answer. */
#ifndef PHYSICS_ISLANDS_DEAD_STRAIGHT_H
#define PHYSICS_ISLANDS_DEAD_STRAIGHT_H

#include "physics/series/island.h"

/* A link that is so placed and loaded, or NO_LINK, of an island that has just been gathered. */
uint32_t dead_straight_find(Island *island);

#endif
