#include "scene/data/terms.h"

#include "base/degrees.h"

bool terms_equal(const Term *a, const Term *b, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (a[i].operation != b[i].operation || a[i].quantity != b[i].quantity ||
            !reference_equal(a[i].owner, b[i].owner) || a[i].readout != b[i].readout ||
            a[i].number != b[i].number)
            return false;
    return true;
}

bool condition_equal(const Condition *a, const Condition *b)
{
    bool is_equal = a->count == b->count && a->terms.count == b->terms.count;
    for (size_t i = 0; i < a->count && is_equal; i++)
        is_equal = a->comparisons[i].holds_at == b->comparisons[i].holds_at &&
                   a->comparisons[i].conjunction == b->comparisons[i].conjunction;
    return is_equal && terms_equal(a->terms.terms, b->terms.terms, a->terms.count);
}

double term_apply(const Term *term, double left, double right, bool is_in_radians)
{
    static double (*const FUNCTIONS[OP_ADD][2])(double) = {[OP_SQRT] = {sqrt, sqrt},
                                                           [OP_ABS] = {fabs, fabs},
                                                           [OP_EXP] = {exp, exp},
                                                           [OP_LN] = {log, log},
                                                           [OP_SIN] = {degrees_sin, sin},
                                                           [OP_COS] = {degrees_cos, cos},
                                                           [OP_TAN] = {degrees_tan, tan},
                                                           [OP_ASIN] = {degrees_asin, asin},
                                                           [OP_ACOS] = {degrees_acos, acos},
                                                           [OP_ATAN] = {degrees_atan, atan}};
    if (term->operation < OP_NEGATE)
        return term->number;
    if (term->operation < OP_ADD)
        return term->operation == OP_NEGATE ? -right
                                            : FUNCTIONS[term->operation][is_in_radians](right);
    const double results[OP_COUNT] = {
        [OP_ADD] = left + right,
        [OP_SUBTRACT] = left - right,
        [OP_MULTIPLY] = left * right,
        [OP_DIVIDE] = left / right,
        [OP_LESS] = left<right, [OP_AT_MOST] = left <= right, [OP_GREATER] = left> right,
        [OP_AT_LEAST] = left >= right};
    if (isnan(left + right))
        return NAN;
    return term->operation == OP_POWER ? pow(left, right) : results[term->operation];
}
