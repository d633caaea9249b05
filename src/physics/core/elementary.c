#include "physics/core/elementary.h"

#include "base/numeric.h"

static const double LN_2 = 0.6931471805599453;

/* Each constant is split into parts with so few bits that their multiples are exact (Cody and
 * Waite). */
static const double LN_2_PARTS[] = {6.93147180369123816490e-01, 1.90821492927058770002e-10};
static const double RIGHT_ANGLE_PARTS[] = {1.57079632673412561417e+00, 6.07710050630396597660e-11,
                                           2.02226624879595063154e-21};

double elementary_exp(double x)
{
    if (!(fabs(x) < 750))
        return x < 0 ? 0 : x * INFINITY;
    const double doublings = round(x / LN_2);
    const double rest = x - doublings * LN_2_PARTS[0] - doublings * LN_2_PARTS[1];
    double sum = 1;
    for (int n = 14; n > 0; n--)
        sum = 1 + sum * rest / n;
    return ldexp(sum, (int)doublings);
}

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
    return 2 * ratio * sum + exponent * LN_2;
}

/* The sine of x plus so many right angles. */
static double shifted_sin(double x, double shift)
{
    const double turns = round(x / (PI / 2));
    const double rest = x - turns * RIGHT_ANGLE_PARTS[0] - turns * RIGHT_ANGLE_PARTS[1] -
                        turns * RIGHT_ANGLE_PARTS[2];
    const double quadrant = turns + shift - 4 * floor((turns + shift) / 4);
    const bool is_cosine = quadrant == 1 || quadrant == 3;
    double sum = 1;
    for (int n = is_cosine ? 18 : 17; n > 1; n -= 2)
        sum = 1 - sum * square(rest) / (n * (n - 1));
    return (quadrant >= 2 ? -1 : 1) * (is_cosine ? sum : sum * rest);
}

double elementary_sin(double x)
{
    return shifted_sin(x, 0);
}

double elementary_cos(double x)
{
    return shifted_sin(x, 1);
}

/* The angle is halved three times, so that Gregory's series is short. */
double elementary_atan(double x)
{
    x = isnan(x) ? x : clamp(x, -1e100, 1e100);
    for (int i = 0; i < 3; i++)
        x /= 1 + sqrt(1 + square(x));
    double sum = 0;
    for (int odd = 25; odd > 0; odd -= 2)
        sum = 1.0 / odd - sum * square(x);
    return 8 * x * sum;
}

double elementary_asin(double x)
{
    return 2 * elementary_atan(x / (1 + sqrt((1 - x) * (1 + x))));
}
