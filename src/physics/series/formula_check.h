/* Checks the series of formulas against the formulas themselves. A series cannot show what lies
 * beyond its last term, such as t^20 from t = 0 or a pulse that is still far off. */
#ifndef PHYSICS_SERIES_FORMULA_CHECK_H
#define PHYSICS_SERIES_FORMULA_CHECK_H

#include "physics/forces/expansion.h"

/* What an error is judged against. */
typedef struct {
    double speed, acceleration;
    double tick;      /* the least time over which the clock and the places surely change */
    bool is_velocity; /* the formula gives one, and no acceleration */
} MotionScales;

/* Whether what a formula's series leave out is negligible over this share of the span. */
bool formula_holds(const Expansion *e, const FormulaUse *use, const MotionScales *scales,
                   double reach);

/* The size of the last terms of the acceleration that it gives. */
double formula_tail(const Expansion *e, const FormulaUse *use);

/* Whether one of its results now differs from what was expected, by more than a step can leave. */
bool formula_has_jumped(const Expansion *e, const FormulaUse *use, size_t result, double expected,
                        double scale);

/* The scale of a potential's energy, for that. */
double formula_energy_scale(const Expansion *e, const FormulaUse *use, const MotionScales *scales);

#endif
