/* Random thermal speeds, in units of sqrt(k T / m). */
#ifndef PHYSICS_CORE_MAXWELL_H
#define PHYSICS_CORE_MAXWELL_H

#include "base/random.h"

/* Maxwell's distribution in two dimensions: each component is a standard normal number. */
Vec maxwell_velocity(Random *random);

/* Of the molecules that cross a line, the faster come more often. Their speeds across it follow
 * Rayleigh's distribution. */
double maxwell_flux_speed(Random *random);

#endif
