/* A hot wall sends a ball off as if it came out of a gas at the wall's temperature. */
#ifndef PHYSICS_IMPACTS_HOT_WALL_H
#define PHYSICS_IMPACTS_HOT_WALL_H

#include "physics/impacts/instant.h"

/* In place of a round, if any ball is striking one. Returns whether one was. */
bool hot_walls_strike(Instant *instant);

#endif
