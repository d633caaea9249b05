/* The Taylor series of a formula, and the check of those series against the formula itself. */
#ifndef PHYSICS_FORCES_FORMULAS_H
#define PHYSICS_FORCES_FORMULAS_H

#include "physics/forces/expansion.h"

/* The present terms of a formula's results. They are zero if it has no finite value, and the
 * expansion then names it as broken. */
typedef struct {
    Vec result;
    Vec acting; /* its derivatives if it acts by those, and otherwise the result again */
} FormulaTerms;

/* The body may be a driven one, for a formula of the time alone. */
FormulaTerms formula_expand(Expansion *e, FormulaUse use);

/* The doubles of pad that it takes. */
size_t formula_pad_size(const Formula *formula);

/* A value, and how far rounding may have put it out. */
typedef struct {
    double value, noise;
} Rounded;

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

/* Whether a formula of the time alone grows without limit within a few ticks of now. */
bool formula_is_unbounded(const Expansion *e, const FormulaUse *use, double tick);

/* Term k of what moves the body: its derivatives if it acts by those, or else its results. */
Vec formula_acting(const Expansion *e, const FormulaUse *use, size_t k);

/* By how much one of its results now exceeds what was expected. */
Rounded formula_surplus(const Expansion *e, const FormulaUse *use, size_t result, double expected);
/* Whether that is more than a step can leave. */
bool formula_is_jump(const Expansion *e, const FormulaUse *use, Rounded surplus,
                     const MotionScales *scales);

/* Once the series are complete, and hold over this share of the span: reverses the ties that part
 * the wrong way, or gives them up if the motion then does not bear that out. Returns whether the
 * series must be worked out again. Clear `ties` when the step is settled. */
bool formulas_break_ties(Expansion *e, double reach);

#endif
