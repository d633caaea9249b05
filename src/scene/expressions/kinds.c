#include "scene/expressions/kinds.h"

#include <string.h>

static const InferredDimension PURE = {.certainty = KIND_BARE};

bool kinds_clash(InferredDimension a, InferredDimension b)
{
    return a.certainty >= KIND_KNOWN && b.certainty >= KIND_KNOWN &&
           (a.certainty == KIND_TYPED || b.certainty == KIND_TYPED) &&
           !dimension_equal(a.dimension, b.dimension);
}

/* `kind` with the flags of both. */
static InferredDimension with_flags(InferredDimension kind, InferredDimension a,
                                    InferredDimension b)
{
    kind.has_pi = a.has_pi || b.has_pi;
    kind.has_time = a.has_time || b.has_time;
    kind.has_parameter = a.has_parameter || b.has_parameter;
    kind.needs_radians = a.needs_radians || b.needs_radians;
    return kind;
}

/* a times b to a power. */
static InferredDimension product_of(InferredDimension a, InferredDimension b, double power)
{
    InferredDimension product = {.certainty =
                                     a.certainty > b.certainty ? a.certainty : b.certainty};
    const bool is_whole = dimension_combine(a.dimension, b.dimension, power, &product.dimension);
    if (a.certainty == KIND_LIKELY || b.certainty == KIND_LIKELY)
        product.certainty = KIND_LIKELY;
    if (a.certainty == KIND_ANY || b.certainty == KIND_ANY || (kind_is_known(product) && !is_whole))
        product.certainty = KIND_ANY;
    b.has_pi &= power > 0;
    return with_flags(product, a, b);
}

/* A plain number may stand for a constant of any kind, as the 4 does in -4 * (x - 20 cm). */
static bool hides_kind(Argument number, Argument other)
{
    return number.kind.certainty == KIND_BARE && kind_is_known(other.kind) &&
           (!other.constant || dimension_is_pure(other.kind.dimension));
}

InferredDimension kind_with_unit(InferredDimension kind, const Unit *unit, const Scene *scene)
{
    const InferredDimension typed = {unit->dimension, KIND_TYPED,
                                     .needs_radians = unit->dimension.halves[RADIAN] != 0 &&
                                                      !scene_is_in_radians(scene)};
    return product_of(kind.certainty == KIND_TYPED ? kind : with_flags(PURE, kind, PURE), typed, 1);
}

double unit_size(const Unit *unit, const Scene *scene)
{
    const double degree = scene_is_in_radians(scene) ? PI / 180 : 1;
    return unit->factor *
           operation_apply(CAROM_OP_POWER, degree, unit->dimension.halves[DEGREE] / 2.0);
}

static InferredDimension sum_of(InferredDimension a, InferredDimension b)
{
    InferredDimension sum = a.certainty >= b.certainty ? a : b;
    if (kind_is_known(a) && kind_is_known(b) && !dimension_equal(a.dimension, b.dimension))
        sum.certainty = KIND_ANY;
    return with_flags(sum, a, b);
}

static bool counts_turns(InferredDimension kind)
{
    return kind.dimension.halves[TURN] > 0 && kind.dimension.halves[RADIAN] <= 0;
}

static void match_turns(Argument *rate, InferredDimension other)
{
    if (!counts_turns(other) || !rate->constant || rate->kind.certainty != KIND_TYPED ||
        rate->kind.dimension.halves[RADIAN] <= 0 || rate->kind.has_pi)
        return;
    rate->constant->number /= 2 * PI;
    rate->kind.dimension.halves[TURN] = rate->kind.dimension.halves[RADIAN];
    rate->kind.dimension.halves[RADIAN] = 0;
    rate->kind.needs_radians = false;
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

bool kind_operate(const Cursor *at, CaromOperation operation, Argument left, Argument right,
                  InferredDimension *result)
{
    const bool compares = term_is_comparison(&(Term){.operation = operation});
    if (operation == CAROM_OP_ADD || operation == CAROM_OP_SUBTRACT || compares) {
        match_turns(&left, right.kind);
        match_turns(&right, left.kind);
        *result = sum_of(left.kind, right.kind);
        if (kinds_clash(left.kind, right.kind)) {
            report_error(at->report, at->spot,
                         "the two sides of this differ in kind: one is %s, and the other is %s",
                         dimension_name(left.kind.dimension).text,
                         dimension_name(right.kind.dimension).text);
            return false;
        }
    } else if (operation == CAROM_OP_MULTIPLY || operation == CAROM_OP_DIVIDE) {
        *result = product_of(left.kind, right.kind, operation == CAROM_OP_MULTIPLY ? 1 : -1);
        if (kind_is_known(*result) && (hides_kind(left, right) || hides_kind(right, left)))
            result->certainty = KIND_LIKELY;
    } else if (operation == CAROM_OP_POWER) {
        *result = product_of(PURE, left.kind, right.constant ? right.constant->number : NAN);
        result->has_parameter |= right.kind.has_parameter;
    } else {
        *result = operation == CAROM_OP_SQRT ? product_of(PURE, left.kind, 0.5) : left.kind;
    }
    if (operation >= CAROM_OP_SIN_DEGREES && operation <= CAROM_OP_TAN_DEGREES)
        warn_of_degrees(at, result->has_pi || result->has_time);
    if (compares || (operation_arity(operation) == 1 && operation > CAROM_OP_ABS))
        *result = (InferredDimension){.has_parameter = result->has_parameter,
                                      .needs_radians = result->needs_radians};
    return true;
}

bool kind_check(const Cursor *start, Span typed, InferredDimension kind, const char *name,
                const char *si_unit)
{
    warn_of_degrees(start, kind.has_pi && si_unit && strcmp(si_unit, "deg") == 0);
    if (kind.needs_radians)
        report_error(start->report, start->spot,
                     "%s is in rad or rpm, and so needs the line 'angles radians'",
                     span_text(typed).text);
    else if (si_unit && kind.certainty == KIND_TYPED && kinds_clash(kind, kind_of_unit(si_unit)))
        report_error(start->report, start->spot, "%s is %s, but %s is %s", name,
                     dimension_name(dimension_of(si_unit)).text, span_text(typed).text,
                     dimension_name(kind.dimension).text);
    else
        return true;
    return false;
}

/* In radians, what it counts angles in; or 0 if it does not say. */
static double angle_of(Dimension dimension)
{
    if (dimension.halves[RADIAN] > 0)
        return 1;
    if (dimension.halves[DEGREE] > 0)
        return PI / 180;
    return dimension.halves[TURN] > 0 && !dimension_is_pure(dimension) ? 2 * PI : 0;
}

double kind_convert(const Cursor *at, InferredDimension kind, const Unit *unit)
{
    if (kind_is_known(kind) && !dimension_equal(kind.dimension, unit->dimension)) {
        report_error(at->report, at->spot, "this is %s, but a value in %s is %s",
                     dimension_name(kind.dimension).text, unit->text,
                     dimension_name(unit->dimension).text);
        return NAN;
    }
    const double wanted = angle_of(unit->dimension);
    double given = angle_of(kind.dimension);
    /* A plain angle is in the scene's unit, and a ratio or a rate of turning is in radians. */
    if (given == 0 && unit->dimension.halves[TURN] <= 0)
        given = dimension_is_pure(unit->dimension) && !scene_is_in_radians(at->scene) &&
                        !(kind_is_known(kind) && wanted == 1)
                    ? PI / 180
                    : 1;
    return wanted > 0 && given > 0 ? unit->factor * (wanted / given) : unit->factor;
}
