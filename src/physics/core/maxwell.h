/* Random thermal speeds, in units of sqrt(k T / m). */
#ifndef PHYSICS_CORE_MAXWELL_H
#define PHYSICS_CORE_MAXWELL_H

#include "base/random.h"

#include <stddef.h>

/* Maxwell's distribution in two dimensions: each component is a standard normal number. */
Vec maxwell_velocity(Random *random);

/* Of the molecules that cross a line, the faster come more often. Their speeds across it follow
 * Rayleigh's distribution. */
double maxwell_flux_speed(Random *random);

/* So many of those velocities, less their mean, and scaled to give exactly a temperature. */
typedef struct {
    Random random;
    Vec mean;
    double variance;
} MaxwellSample;

/* Moves `random` past the numbers that the sample uses. */
MaxwellSample maxwell_sample(Random *random, size_t count);
/* The next of them, in m/s, for this k T / m. */
Vec maxwell_sample_next(MaxwellSample *sample, double energy_per_mass);

/* Takes so many balls, which have this kinetic energy, to a temperature. It scales their
 * velocities, or gives them a fresh sample if they are all at rest. */
typedef struct {
    double factor, temperature;
    MaxwellSample fresh;
} Warming;

Warming maxwell_warming(double energy, size_t count, double temperature, uint64_t seed);
/* The new velocity of each ball in turn. */
Vec maxwell_warm(Warming *warming, Vec velocity, double mass);

#endif
