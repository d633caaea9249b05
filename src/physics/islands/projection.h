/* Puts an island's bodies exactly on the constraints that bear a load, and those that have no mass
 * where their forces cancel. Without that, rounding would add up from step to step, and a rod would
 * slowly stretch. */
#ifndef PHYSICS_ISLANDS_PROJECTION_H
#define PHYSICS_ISLANDS_PROJECTION_H

#include "physics/series/island.h"

/* After reactions_find, which it calls again if it changes more than rounding, as it does when the
 * island has just left a pile. False if friction leaves that no answer, or if it meets a pile. */
bool project(Island *island);

#endif
