/* What each operation of a formula means. Constants, measures and forces all take their values from
 * here, so an expression has one value wherever it stands. */
#ifndef PHYSICS_CORE_OPERATIONS_H
#define PHYSICS_CORE_OPERATIONS_H

#include "base/numeric.h"

#include <carom/formulas.h>

enum { OPERATION_COUNT = CAROM_OP_ATAN_DEGREES + 1 };

/* How many values it takes: 0, 1 or 2. */
size_t operation_arity(CaromOperation operation);

static inline bool operation_compares(CaromOperation operation)
{
    return operation >= CAROM_OP_LESS && operation <= CAROM_OP_AT_LEAST;
}

/* CAROM_OP_SIN for CAROM_OP_SIN_DEGREES, and so on. Any other operation is its own. */
static inline CaromOperation operation_in_radians(CaromOperation operation)
{
    return operation < CAROM_OP_SIN_DEGREES ? operation
                                            : operation - CAROM_OP_SIN_DEGREES + CAROM_OP_SIN;
}

/* An operation on one value takes `left`. The result is within an ulp, exact where a textbook's is,
 * and the same on every system. It is NaN where there is no value, and NaN spreads, with one
 * exception: zero times anything is zero, as is zero over NaN. So (x > 0) * sqrt(x) is 0 for a
 * negative x. A negative base needs a whole exponent. */
double operation_apply(CaromOperation operation, double left, double right);

#define ALL_NUMBERS ((Interval){-INFINITY, INFINITY})

/* Interval arithmetic: where the result lies, to rounding, while the operands lie within these.
 * What is outside a function's domain is left out. With a pole inside, it is ALL_NUMBERS. */
Interval operation_bounds(CaromOperation operation, Interval left, Interval right);

#endif
