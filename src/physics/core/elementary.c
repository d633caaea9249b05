#include "physics/core/elementary.h"

#include "physics/core/operations.c" /* NOLINT(bugprone-suspicious-include) */

/* This sums 2 atanh((m - 1) / (m + 1)) for the mantissa m. */
double elementary_ln(double x)
{
    if (!(x > 0))
        return x == 0 ? -INFINITY : NAN;
    int exponent = 0;
    const double mantissa = frexp(x, &exponent);
    const double ratio = (mantissa - 1) / (mantissa + 1);
    double sum = 0;
    for (int odd = 33; odd > 0; odd -= 2)
        sum = sum * square(ratio) + 1.0 / odd;
    return 2 * ratio * sum + exponent * LN_2.high;
}
