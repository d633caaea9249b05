/* What each operation of a formula means. Constants, measures and forces all take their values from
 * here, so an expression has one value wherever it stands. */
#ifndef PHYSICS_CORE_OPERATIONS_H
#define PHYSICS_CORE_OPERATIONS_H

#include <carom/formulas.h>

enum { OPERATION_COUNT = CAROM_OP_ATAN_DEGREES + 1 };

/* How many values it takes: 0, 1 or 2. */
size_t operation_arity(CaromOperation operation);

/* An operation on one value takes `left`. The result is within an ulp, exact where a textbook's is,
 * and the same on every system. It is NaN where there is no value, and NaN spreads, with one
 * exception: zero times anything is zero, as is zero over NaN. So (x > 0) * sqrt(x) is 0 for a
 * negative x. A negative base needs a whole exponent. */
double operation_apply(CaromOperation operation, double left, double right);

#endif
