/* The moments at which an island's constraints change state, as when a string goes slack, a slip
 * stops, or a ball leaves its wall. */
#ifndef PHYSICS_SERIES_SWITCHES_H
#define PHYSICS_SERIES_SWITCHES_H

#include "physics/series/island.h"

/* To those that the forces have added. An open contact is predicted like any other pair. */
void switches_add(Island *island, bool is_parabolic);

/* A force no larger than this is rounding. */
double force_noise(const Island *island, const ActiveConstraint *active);

#endif
