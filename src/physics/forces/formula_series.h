/* Works out the Taylor series of a formula, one term at a time. */
#ifndef PHYSICS_FORCES_FORMULA_SERIES_H
#define PHYSICS_FORCES_FORMULA_SERIES_H

#include "physics/forces/expansion.h"

/* The present terms of a formula's results. They are zero if it has no finite value, and the
 * expansion then names it as broken. */
typedef struct {
    double of[3];
} FormulaTerms;

/* `body` is the one that it acts on, and may be NO_ID for a formula of the time alone. */
FormulaTerms formula_expand(Expansion *e, CaromFormula formula, Id body, bool with_gradient);

#endif
