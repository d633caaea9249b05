#include "scene/expressions/kinds.h"

#include <string.h>

bool kinds_clash(InferredDimension a, InferredDimension b)
{
    return kind_is_known(a) && kind_is_known(b) &&
           (a.certainty == KIND_TYPED || b.certainty == KIND_TYPED) &&
           !dimension_equal(a.dimension, b.dimension);
}

/* a times b to a power. A bare number is a pure one here. */
static InferredDimension product_of(InferredDimension a, InferredDimension b, double power)
{
    InferredDimension product = {.certainty = a.certainty > b.certainty ? a.certainty : b.certainty,
                                 .has_pi = a.has_pi || (b.has_pi && power > 0),
                                 .has_time = a.has_time || b.has_time};
    if (a.certainty == KIND_ANY || b.certainty == KIND_ANY ||
        (kind_is_known(product) &&
         !dimension_combine(a.dimension, b.dimension, power, &product.dimension)))
        product.certainty = KIND_ANY;
    return product;
}

InferredDimension kind_with_unit(InferredDimension kind, const Unit *unit)
{
    kind.certainty = kind.certainty == KIND_ANY ? KIND_BARE : kind.certainty;
    return product_of(kind, (InferredDimension){unit->dimension, .certainty = KIND_TYPED}, 1);
}

static InferredDimension sum_of(InferredDimension a, InferredDimension b)
{
    InferredDimension sum = a.certainty >= b.certainty ? a : b;
    if (kind_is_known(a) && kind_is_known(b) && !dimension_equal(a.dimension, b.dimension))
        sum.certainty = KIND_ANY;
    sum.has_pi = a.has_pi || b.has_pi;
    sum.has_time = a.has_time || b.has_time;
    return sum;
}

static void warn_of_degrees(const Cursor *at, bool is_doubtful)
{
    if (!is_doubtful || at->scene->settings.angles != ANGLES_UNSET ||
        at->report->has_warned_of_degrees)
        return;
    at->report->has_warned_of_degrees = true;
    report_warning(
        at->report, at->spot,
        "this angle is taken to be in degrees; add the line 'angles radians' if you mean "
        "radians, or 'angles degrees' if you don't");
}

bool kind_operate(const Cursor *at, const Term *term, InferredDimension left,
                  InferredDimension right, double power, InferredDimension *result)
{
    static const InferredDimension PURE = {.certainty = KIND_BARE};
    const Operation operation = term->operation;
    if (operation == OP_ADD || operation == OP_SUBTRACT || term_is_comparison(term)) {
        *result = term_is_comparison(term) ? PURE : sum_of(left, right);
        if (kinds_clash(left, right))
            report_error(at->report, at->spot,
                         "the two sides of this differ in kind: one is %s, and the other is %s",
                         dimension_name(left.dimension).text, dimension_name(right.dimension).text);
        return !kinds_clash(left, right);
    }
    if (operation >= OP_SIN && operation <= OP_TAN)
        warn_of_degrees(at, right.has_pi || right.has_time);
    if (operation == OP_NEGATE || operation == OP_ABS)
        *result = right;
    else if (operation == OP_SQRT || operation == OP_POWER)
        *result =
            operation == OP_SQRT ? product_of(PURE, right, 0.5) : product_of(PURE, left, power);
    else if (operation >= OP_MULTIPLY)
        *result = product_of(left, right, operation == OP_MULTIPLY ? 1 : -1);
    else
        *result = PURE;
    return true;
}

bool kind_check(const Cursor *start, const Cursor *end, InferredDimension kind, const char *name,
                const char *si_unit)
{
    warn_of_degrees(start, kind.has_pi && strcmp(si_unit, "deg") == 0);
    if (kind.certainty != KIND_TYPED || !kinds_clash(kind, kind_of_unit(si_unit)))
        return true;
    const Span typed = span_trimmed(start->spot.at, end->spot.at);
    report_error(start->report, start->spot, "%s is %s, but %s is %s", name,
                 dimension_name(dimension_of(si_unit)).text, span_text(typed).text,
                 dimension_name(kind.dimension).text);
    return false;
}
