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

/* These two are for afterwards. The first is how a leg's first body lies from its second. */
VecPolynomial expand_relative(const Island *island, const Leg *leg);
/* The speed along a constraint that is closed, or its slip. */
Polynomial expand_speed(const Island *island, const ActiveConstraint *active, bool is_slip);

#endif
