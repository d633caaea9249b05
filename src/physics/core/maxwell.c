#include "physics/core/maxwell.h"

#include "physics/core/tolerances.h"

static const double LN_2 = 0.6931471805599453;

/* A seed must give the same gas for ever, so this never changes. It sums 2 atanh((m - 1) / (m + 1))
 * for the mantissa m. */
static double logarithm(double x)
{
    if (!(x > 0))
        return x == 0 ? -INFINITY : NAN;
    int exponent = 0;
    const double mantissa = frexp(x, &exponent);
    const double ratio = (mantissa - 1) / (mantissa + 1);
    double sum = 0;
    for (int odd = 33; odd > 0; odd -= 2)
        sum = sum * square(ratio) + 1.0 / odd;
    return 2 * ratio * sum + exponent * LN_2;
}

double maxwell_flux_speed(Random *random)
{
    return sqrt(greater(-2 * logarithm(1 - random_between(random, 0, 1)), 0));
}

/* The Box-Muller method. */
Vec maxwell_velocity(Random *random)
{
    const Vec direction = carom_normalise(random_in_disc(random));
    return carom_scale(direction, maxwell_flux_speed(random));
}

MaxwellSample maxwell_sample(Random *random, size_t count)
{
    MaxwellSample sample = {.random = *random};
    double squares = 0;
    for (size_t i = 0; i < count; i++) {
        const Vec velocity = maxwell_velocity(random);
        sample.mean = carom_add_scaled(sample.mean, velocity, count > 1 ? 1 / (double)count : 0);
        squares += carom_dot(velocity, velocity) / (double)count;
    }
    sample.variance = squares - carom_dot(sample.mean, sample.mean);
    return sample;
}

Vec maxwell_sample_next(MaxwellSample *sample, double energy_per_mass)
{
    return carom_scale(carom_sub(maxwell_velocity(&sample->random), sample->mean),
                       sqrt(2 * energy_per_mass / sample->variance));
}

Warming maxwell_warming(double energy, size_t count, double temperature, uint64_t seed)
{
    const double wanted = BOLTZMANN * temperature * (double)count;
    if (fabs(wanted - energy) <= COMPONENT_NOISE * energy)
        return (Warming){.factor = 1};
    if (energy > 0)
        return (Warming){.factor = sqrt(wanted / energy)};
    return (Warming){NAN, temperature, maxwell_sample(&(Random){~seed}, count)};
}

Vec maxwell_warm(Warming *warming, Vec velocity, double mass)
{
    return isnan(warming->factor)
               ? maxwell_sample_next(&warming->fresh, BOLTZMANN * warming->temperature / mass)
               : carom_scale(velocity, warming->factor);
}
