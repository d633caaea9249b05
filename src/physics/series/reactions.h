/* Decides which constraints of an island bear a load, and which contacts stick or slip. */
#ifndef PHYSICS_SERIES_REACTIONS_H
#define PHYSICS_SERIES_REACTIONS_H

#include "physics/series/island.h"

/* Leaves the island's system factored, and solved for the present accelerations. False if there is
 * no answer, as can happen with friction (Painleve's paradox). */
bool reactions_find(Island *island);

/* Makes a row for each of the island's constraints. False when memory runs out. */
bool reactions_begin(Island *island);

/* Puts an island's bodies exactly on the constraints that bear a load. Without that, rounding would
 * add up from step to step, and a rod would slowly stretch. */

/* After reactions_find, which it calls again if it changes more than rounding, as it does when the
 * island has just left a pile. False if friction leaves that no answer. */
bool project(Island *island);

#endif
