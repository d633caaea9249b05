/* A path: the motion of a body whose acceleration varies, for the length of one step. It is made of
 * polynomials in time, which run from 0 to 1 over the span that they cover, so reading it is as
 * pure as reading a parabola. See series/island.h. */
#ifndef PHYSICS_CORE_PATH_H
#define PHYSICS_CORE_PATH_H

#include "physics/core/body.h"

/* A Taylor series has ORDER terms for an acceleration, and so two more for a position. */
enum { ORDER = 16, TERMS = ORDER + 2 };

typedef struct {
    double term[TERMS];
} Polynomial;

typedef struct {
    Vec term[TERMS];
} VecPolynomial;

/* 1 / n, since dividing is slow. */
extern const double RECIPROCAL[TERMS + 1];

double polynomial_value(const Polynomial *p, double x);
/* From 0 to x. */
double polynomial_integral(const Polynomial *p, double x);

/* Makes it cover `factor` times its span. */
void polynomial_stretch(Polynomial *p, double factor);

/* When it first falls below zero, or INFINITY if that is past 1. It must not start below zero. */
double polynomial_first_root(const Polynomial *p);

/* One term of a product of two series, which is a convolution. The sums run from `first` in `a`. */

static inline double product_term(const double *a, const double *b, size_t first, size_t k)
{
    double sum = 0;
    for (size_t j = first; j <= k; j++)
        sum += a[j] * b[k - j];
    return sum;
}

static inline double dot_term(const Vec *a, const Vec *b, size_t first, size_t k)
{
    Vec sum = {0, 0};
    for (size_t j = first; j <= k; j++)
        sum = (Vec){sum.x + a[j].x * b[k - j].x, sum.y + a[j].y * b[k - j].y};
    return sum.x + sum.y;
}

static inline Vec scaled_term(const Vec *a, const double *b, size_t first, size_t k)
{
    Vec sum = {0, 0};
    for (size_t j = first; j <= k; j++)
        sum = carom_add_scaled(sum, a[j], b[k - j]);
    return sum;
}

/* Term k of a vector's length and direction, given their earlier terms. It must not start at 0. */
static inline void polar_term(const Vec *v, size_t k, double *length, Vec *direction)
{
    if (k == 0) {
        length[0] = carom_length(v[0]);
        direction[0] = carom_div(v[0], length[0]);
        return;
    }
    /* The length is direction . v, and its rate of change is direction . v' */
    double rate = 0;
    for (size_t j = 1; j <= k; j++)
        rate += (double)j * carom_dot(v[j], direction[k - j]);
    length[k] = rate * RECIPROCAL[k];
    Vec rest = v[k];
    for (size_t j = 0; j < k; j++)
        rest = carom_add_scaled(rest, direction[j], -length[k - j]);
    direction[k] = carom_scale(rest, 1 / length[0]);
}

/* direction . (v - origin) */
Polynomial polynomial_along(const VecPolynomial *v, Vec origin, Vec direction);
/* To first order, how far v is outside a circle for a `side` of 1, and inside it for -1. */
Polynomial polynomial_from_circle(const VecPolynomial *v, Vec centre, double radius, double side);

/* It begins at the body's own time, position and velocity. */
typedef struct {
    double span;   /* the time over which its polynomials run from 0 to 1 */
    double end;    /* no later than that, unless nothing changes */
    double spread; /* no two of its accelerations differ by more */
    double speed_scale, acceleration_scale; /* of its island, against which rounding is judged */
    Id leader, next;         /* of its island, which is a ring; `next` also lists spare paths */
    uint32_t first_reaction; /* in the ledger, of the constraints whose first body it is */
    bool is_current;         /* false from when its island is dissolved until it has a new one */
    CaromFormula limiter;    /* the formula that ends its step, or 0 */
    Vec track;               /* the way that a wall or a link lets it move, or zero if it is free */
    Vec acceleration[ORDER];
    Polynomial loss, work; /* powers; only a leader has them, for its whole island */
    /* Its potential, if that is a formula, by the work of its force; the times that this covers;
     * and by how much the formula exceeded it at first. */
    Polynomial potential;
    Interval watched;
    double surplus;
} Path;

/* Gives it the series of an acceleration, over `reach` times that series' span. It is followed for
 * the share `used` of that. */
void path_set(Path *path, const Vec acceleration[ORDER], double span, double reach, double used);

Motion path_motion(const Path *path, const Body *body, double time);

/* Its positions over a span that starts `age` into it. `present` is its motion then. */
VecPolynomial path_ahead(const Path *path, Motion present, double age, double span);

/* The same for a parabola. */
static inline VecPolynomial parabola_ahead(Motion present, double span)
{
    return (VecPolynomial){{present.position, carom_scale(present.velocity, span),
                            carom_scale(present.acceleration, span * span / 2)}};
}

#endif
