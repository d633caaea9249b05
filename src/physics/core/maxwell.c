#include "physics/core/maxwell.h"

/* The library's log differs in its last bit between systems. This sums 2 atanh((m - 1) / (m + 1))
 * for the mantissa m. */
static double natural_log(double x)
{
    static const double LN_2 = 0.6931471805599453;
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
    return sqrt(greater(-2 * natural_log(1 - random_between(random, 0, 1)), 0));
}

/* The Box-Muller method. */
Vec maxwell_velocity(Random *random)
{
    const Vec direction = carom_normalise(random_in_disc(random));
    return carom_scale(direction, maxwell_flux_speed(random));
}
