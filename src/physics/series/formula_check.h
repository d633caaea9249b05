/* Checks the series of formulas against the formulas themselves. A series cannot show what lies
 * beyond its last term, such as t^20 from t = 0 or a pulse that is still far off. */
#ifndef PHYSICS_SERIES_FORMULA_CHECK_H
#define PHYSICS_SERIES_FORMULA_CHECK_H

#include "physics/forces/expansion.h"

/* A force counts as bounded if it changes the speed by no more than this share within a tick. */
#define MOST_GAIN_IN_A_TICK 1e-9

/* What an error is judged against. */
typedef struct {
    double speed, acceleration;
    double tick;         /* the least time over which the clock and the places surely change */
    bool is_velocity;    /* the formula gives one, and no acceleration */
    bool may_be_endless; /* that velocity, since only springs feel it */
} MotionScales;

/* Whether what a formula's series leave out is negligible over this share of the span. */
bool formula_holds(const Expansion *e, const FormulaUse *use, const MotionScales *scales,
                   double reach);

/* False if it is 0/0 at present. */
bool formula_has_value(const Expansion *e, const FormulaUse *use);

/* For a span of one tick: whether it falls away from here as a negative power of the time does. */
bool formula_is_at_pole(const Expansion *e, const FormulaUse *use);

/* The size of the last terms of the acceleration that it gives. */
double formula_tail(const Expansion *e, const FormulaUse *use);

/* Whether one of its results now differs from what was expected, by more than a step can leave. */
bool formula_has_jumped(const Expansion *e, const FormulaUse *use, size_t result, double expected,
                        const MotionScales *scales);

#endif
