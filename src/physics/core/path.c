#include "physics/core/path.h"

enum { MOST_ADVANCES = 300 };

const double RECIPROCAL[TERMS + 1] = {0,       1,       1. / 2,  1. / 3,  1. / 4,  1. / 5,  1. / 6,
                                      1. / 7,  1. / 8,  1. / 9,  1. / 10, 1. / 11, 1. / 12, 1. / 13,
                                      1. / 14, 1. / 15, 1. / 16, 1. / 17, 1. / 18};

/* The number of terms up to the last that is not zero. */
static size_t terms_in(const Polynomial *p)
{
    size_t count = TERMS;
    while (count > 1 && p->term[count - 1] == 0)
        count--;
    return count;
}

double polynomial_value(const Polynomial *p, double x)
{
    double value = 0;
    for (size_t k = terms_in(p); k-- > 0;)
        value = value * x + p->term[k];
    return value;
}

double polynomial_integral(const Polynomial *p, double x)
{
    double value = 0;
    for (size_t k = terms_in(p); k-- > 0;)
        value = (value + p->term[k] * RECIPROCAL[k + 1]) * x;
    return value;
}

/* Makes it the polynomial of the time since x. */
static void polynomial_shift(Polynomial *p, double x)
{
    const size_t count = terms_in(p);
    for (size_t done = 0; done + 1 < count; done++)
        for (size_t k = count - 1; k > done; k--)
            p->term[k - 1] += x * p->term[k];
}

void polynomial_stretch(Polynomial *p, double factor)
{
    const size_t count = terms_in(p);
    double power = factor;
    for (size_t k = 1; k < count; k++) {
        p->term[k] *= power;
        power *= factor;
    }
}

/* A parabola that stays under the polynomial for so long has this second term. */
static double least_curvature(const Polynomial *p, double window)
{
    double dip = 0;
    for (size_t k = TERMS - 1; k > 2; k--)
        dip = (dip + lesser(p->term[k], 0)) * window;
    return p->term[2] + dip;
}

/* Conservative advancement: go to the root of a parabola that lies underneath, and repeat. The
 * parabola fits better over a shorter window, which therefore follows the steps. */
double polynomial_first_root(const Polynomial *p)
{
    Polynomial rest = *p;
    double x = 0;
    double window = 1;
    for (int advance = 0; advance < MOST_ADVANCES; advance++) {
        const double safe =
            time_to_close(rest.term[0], rest.term[1], 2 * least_curvature(&rest, window));
        const double step = lesser(safe, window);
        if (x + step >= 1)
            return INFINITY;
        if (step <= DBL_EPSILON * x || (step == 0 && (rest.term[1] < 0 || window < DBL_EPSILON)))
            return x;
        window = safe >= window ? 2 * window : greater(2 * safe, window / 8);
        x += step;
        polynomial_shift(&rest, step);
        if (rest.term[0] < 0)
            return x;
    }
    return x;
}

Polynomial polynomial_along(const VecPolynomial *v, Vec origin, Vec direction)
{
    Polynomial along;
    along.term[0] = carom_dot(carom_sub(v->term[0], origin), direction);
    for (size_t k = 1; k < TERMS; k++)
        along.term[k] = carom_dot(v->term[k], direction);
    return along;
}

Polynomial polynomial_from_circle(const VecPolynomial *v, Vec centre, double radius, double side)
{
    VecPolynomial offset = *v;
    offset.term[0] = carom_sub(v->term[0], centre);
    const double distance = carom_length(offset.term[0]);
    const double factor = side / (distance + radius);
    Polynomial gap;
    gap.term[0] = side * (distance - radius);
    for (size_t k = 1; k < TERMS; k++)
        gap.term[k] = factor * dot_term(offset.term, offset.term, 0, k);
    return gap;
}

void path_set(Path *path, const Vec acceleration[ORDER], double span, double reach, double used)
{
    double power = 1;
    double share = 1;
    path->span = span * reach;
    path->spread = 0;
    for (size_t k = 0; k < ORDER; k++) {
        path->acceleration[k] = carom_scale(acceleration[k], power);
        path->spread += k > 0 ? 2 * manhattan_length(path->acceleration[k]) * share : 0;
        power *= reach;
        share *= used;
    }
}

Motion path_motion(const Path *path, const Body *body, double time)
{
    const double dt = time - body->time;
    if (dt == 0)
        return (Motion){body->position, body->velocity, path->acceleration[0]};
    const double x = dt / path->span;
    Vec acceleration = {0, 0};
    Vec gain = {0, 0};
    Vec bend = {0, 0};
    for (size_t k = ORDER; k-- > 0;) {
        const Vec once = carom_scale(path->acceleration[k], RECIPROCAL[k + 1]);
        acceleration = carom_add_scaled(path->acceleration[k], acceleration, x);
        gain = carom_add_scaled(once, gain, x);
        bend = carom_add_scaled(carom_scale(once, RECIPROCAL[k + 2]), bend, x);
    }
    return (Motion){
        carom_add_scaled(body->position, carom_add_scaled(body->velocity, bend, dt), dt),
        carom_add_scaled(body->velocity, gain, dt), acceleration};
}

VecPolynomial path_ahead(const Path *path, Motion present, double age, double span)
{
    VecPolynomial ahead = parabola_ahead(present, span);
    Vec *terms = &ahead.term[2];
    for (size_t k = 0; k < ORDER; k++)
        terms[k] = path->acceleration[k];
    const double x = age / path->span;
    for (size_t done = 0; done + 1 < ORDER && x > 0; done++)
        for (size_t k = ORDER - 1; k > done; k--)
            terms[k - 1] = carom_add_scaled(terms[k - 1], terms[k], x);
    double power = span * span;
    for (size_t k = 0; k < ORDER; k++) {
        terms[k] = carom_scale(terms[k], power * RECIPROCAL[k + 1] * RECIPROCAL[k + 2]);
        power *= span / path->span;
    }
    return ahead;
}
