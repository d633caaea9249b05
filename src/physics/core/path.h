/* A path: the motion of a body whose acceleration varies, for the length of one step. It is a
 * Taylor series in time, so reading it is as pure as reading a parabola. See series/island.h. */
#ifndef PHYSICS_CORE_PATH_H
#define PHYSICS_CORE_PATH_H

#include "physics/core/body.h"
#include "physics/core/polynomial.h"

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
    /* Its potential, if that is a formula, and the times that this covers. */
    Polynomial potential;
    Interval watched;
} Path;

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
