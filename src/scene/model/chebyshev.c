#include "scene/model/chebyshev.h"

#include <float.h>
#include <math.h>
#include <stdbool.h>

/* Of so many times 180 / CHEBYSHEV_DEGREE degrees. */
static double cosine(size_t steps)
{
    enum { HALF_TURN = CHEBYSHEV_DEGREE, TURN = 2 * HALF_TURN };
    static const double QUARTER[HALF_TURN / 2 + 1] = {1,
                                                      0.9807852804032304,
                                                      0.9238795325112867,
                                                      0.8314696123025452,
                                                      0.7071067811865476,
                                                      0.5555702330196022,
                                                      0.3826834323650898,
                                                      0.19509032201612828,
                                                      0};
    steps %= TURN;
    steps = steps > HALF_TURN ? TURN - steps : steps;
    return 2 * steps <= HALF_TURN ? QUARTER[steps] : -QUARTER[HALF_TURN - steps];
}

double chebyshev_node(size_t index)
{
    return -cosine(index);
}

Chebyshev chebyshev_through(const double values[static CHEBYSHEV_DEGREE + 1], size_t stride)
{
    Chebyshev series = {.degree = CHEBYSHEV_DEGREE / stride};
    for (size_t k = 0; k <= series.degree; k++) {
        double sum = (values[CHEBYSHEV_DEGREE] + (k % 2 ? -values[0] : values[0])) / 2;
        for (size_t j = stride; j < CHEBYSHEV_DEGREE; j += stride)
            sum += values[CHEBYSHEV_DEGREE - j] * cosine(j * k);
        series.terms[k] = (k == 0 || k == series.degree ? 1 : 2) * sum / (double)series.degree;
    }
    return series;
}

/* Clenshaw's recurrence. */
double chebyshev_value(const Chebyshev *series, double x)
{
    double next = 0;
    double after = 0;
    for (size_t k = series->degree; k > 0; k--) {
        const double sum = series->terms[k] + 2 * x * next - after;
        after = next;
        next = sum;
    }
    return series->terms[0] + x * next - after;
}

/* To 1, this is the rule of Clenshaw and Curtis. */
double chebyshev_integral(const Chebyshev *series, double x)
{
    Chebyshev integral = {.degree = series->degree + 1};
    for (size_t k = 1; k <= integral.degree; k++)
        integral.terms[k] = ((k == 1 ? 2 : 1) * series->terms[k - 1] -
                             (k < series->degree ? series->terms[k + 1] : 0)) /
                            (2 * (double)k);
    return chebyshev_value(&integral, x) - chebyshev_value(&integral, -1);
}

Chebyshev chebyshev_derivative(const Chebyshev *series)
{
    Chebyshev slope = {.degree = series->degree > 0 ? series->degree - 1 : 0};
    for (size_t k = series->degree; k > 0; k--)
        slope.terms[k - 1] =
            2 * (double)k * series->terms[k] + (k < series->degree ? slope.terms[k + 1] : 0);
    slope.terms[0] /= 2;
    return slope;
}

/* No Chebyshev polynomial is larger than 1. */
static bool may_be_zero(const Chebyshev *series)
{
    double rest = 0;
    for (size_t k = 1; k <= series->degree; k++)
        rest += fabs(series->terms[k]);
    return rest > fabs(series->terms[0]);
}

/* Newton's method, kept within a bracket at whose ends the series has different signs. */
static double root_within(const Chebyshev *series, const Chebyshev *slope, double below,
                          double above)
{
    double x = (below + above) / 2;
    for (double last_step = 2; last_step > DBL_EPSILON;) {
        const double value = chebyshev_value(series, x);
        *(value > 0 ? &above : &below) = x;
        const double newton = x - value / chebyshev_value(slope, x);
        const bool is_sound =
            (newton - below) * (newton - above) <= 0 && fabs(newton - x) < 0.7 * last_step;
        const double next = is_sound ? newton : (below + above) / 2;
        if (is_sound && fabs(next - x) < 1e-9)
            return next; /* each step doubles the digits */
        last_step = fabs(next - x);
        x = next;
    }
    return x;
}

/* Replaces the places where the series turns by those where it changes sign, since it can do that
 * only once between two turns. */
static size_t roots_between(const Chebyshev *series, const Chebyshev *slope, double *places,
                            size_t count)
{
    size_t found = 0;
    double low = -1;
    bool starts_above = chebyshev_value(series, low) > 0;
    for (size_t i = 0; i <= count; i++) {
        const double high = i < count ? places[i] : 1;
        const bool ends_above = chebyshev_value(series, high) > 0;
        if (starts_above != ends_above)
            places[found++] = ends_above ? root_within(series, slope, low, high)
                                         : root_within(series, slope, high, low);
        low = high;
        starts_above = ends_above;
    }
    return found;
}

/* It differentiates until a derivative cannot be zero, and then works back. */
size_t chebyshev_turns(const Chebyshev *series, double noise, double turns[static CHEBYSHEV_DEGREE])
{
    Chebyshev derivatives[CHEBYSHEV_DEGREE + 1];
    derivatives[0] = *series;
    while (derivatives[0].degree > 0 && fabs(series->terms[derivatives[0].degree]) <= noise)
        derivatives[0].degree--;
    size_t order = 0;
    do {
        derivatives[order + 1] = chebyshev_derivative(&derivatives[order]);
    } while (may_be_zero(&derivatives[++order]));
    size_t count = 0;
    while (--order > 0)
        count = roots_between(&derivatives[order], &derivatives[order + 1], turns, count);
    return count;
}
