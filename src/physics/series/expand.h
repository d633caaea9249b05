/* The Taylor series of an island's motion, under its forces and constraints. */
#ifndef PHYSICS_SERIES_EXPAND_H
#define PHYSICS_SERIES_EXPAND_H

#include "physics/series/island.h"

/* Takes the particles' places and velocities from their bodies, as the first terms. */
void expand_begin(Island *island);

/* Sets up term k in the system: the accelerations that the forces would give, and the rows'
 * targets. */
void expand_load(Island *island, size_t k);

/* Works out the forces alone. */
void expand_first(Island *island);
/* Works out so many terms, with the rows' states as they are. The rest are zero. */
void expand_all(Island *island, size_t order);

#endif
