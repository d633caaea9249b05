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

/* Where the unit could be cut, with the rest read as parameters; or an empty span. A time after a
 * stroke, as in m/s or km/h, is too familiar to be meant as anything else. */
static Span find_parameter(Cursor cursor, const char *end, const UnitUse *use)
{
    Span found = {NULL, 0};
    for (char joint = ' '; cursor.spot.at < end;) {
        const bool is_joined = cursor.spot.at == use->end;
        const Span word = cursor_name(&cursor, false);
        const bool is_name = names_find_parameter(cursor.scene, word) ||
                             (use->live & LIVE_BODY && is_joined && span_equals(word, "m"));
        const bool is_rate = joint == '/' && (span_equals(word, "s") || span_equals(word, "h"));
        if (word.length > 0 && word.start[0] > '9' && (!is_name || is_rate || !found.start))
            found = is_name && !is_rate ? word : (Span){NULL, 0};
        joint = cursor_peek(&cursor);
        cursor_step(&cursor);
    }
    return found;
}

static bool is_multiplied(Cursor cursor)
{
    return cursor_accept(&cursor, '*') || cursor_accept(&cursor, '/') ||
           cursor_accept(&cursor, '^');
}

/* Whether a unit that is spelled like a parameter stands in a calculation. One by itself is a unit,
 * and so is one that a space sets apart, as in M + 50 g or 250 g * g. */
static bool is_in_calculation(const Cursor *after, const UnitUse *use, Span word)
{
    Cursor next = *after;
    Cursor first = cursor_at(*after, use->end);
    const bool is_spaced = cursor_peek(&first) == ' ';
    const bool is_confirmed =
        use->wanted && dimension_equal(dimension_of(use->wanted), use->unit->dimension);
    cursor_skip_spaces(&next);
    cursor_skip_spaces(&first);
    const bool in_sum = use->in_sum || (cursor_peek(&next) && strchr("+-<>", cursor_peek(&next)));
    if (use->in_product || (use->in_brackets && !in_sum))
        return true;
    if (is_multiplied(next))
        return cursor_peek(after) != ' ' || !is_spaced || !use->literal || use->is_run;
    /* As in 2 kg*g. Nobody multiplies by a unit such as the gram or the hour. */
    if (word.start > first.spot.at && word.start[-1] != '/' && !span_equals(word, "m") &&
        !span_equals(word, "s"))
        return !is_confirmed;
    /* As in 2 m g, where both are parameters. */
    if (span_end(word) < after->spot.at && *span_end(word) == ' ' && after->spot.at[-1] != 's' &&
        after->spot.at[-1] > '9' && !is_confirmed)
        return true;
    return !is_confirmed && (!use->literal || (in_sum && !is_spaced));
}

/* Whether a rare unit is also several parameters run together, as mg is beside m and g. */
static bool is_product(const Scene *scene, Span word)
{
    bool is = word.length > 1 && !strstr("kg km cm mm ms", span_text(word).text);
    for (size_t i = 0; i < word.length; i++)
        is &= names_find_parameter(scene, (Span){word.start + i, 1}) != NULL;
    return is;
}

/* For a unit by itself, whose kind nothing bears out. With a space, these three are too common to
 * be meant as anything else. */
static bool is_doubtful(const UnitUse *use, Span word)
{
    const bool is_common = span_equals(word, "m") || span_equals(word, "s") ||
                           (span_equals(word, "g") && word.start[-1] != '/');
    const bool is_fraction =
        use->is_run && use->literal && memchr(use->literal, '/', (size_t)(use->end - use->literal));
    return !use->wanted && !(is_common && word.start > use->end && !is_fraction);
}

static bool check_parameter(const Cursor *after, const UnitUse *use)
{
    Cursor first = cursor_at(*after, use->end);
    const Span word = find_parameter(first, after->spot.at, use);
    cursor_skip_spaces(&first);
    const Span whole = span_trimmed(first.spot.at, after->spot.at);
    if (!use->wanted && is_product(after->scene, whole))
        report_warning(
            after->report, first.spot,
            "%s is read as a unit here; for a product of parameters, write * between them",
            span_text(whole).text);
    if (!word.start)
        return true;
    const Line name = span_text(word);
    const Spot spot = cursor_at(*after, word.start).spot;
    const char *start = use->literal ? use->literal : use->end;
    Line other = word.start == first.spot.at
                     ? line_of("%s*%s", span_text(span_trimmed(start, use->end)).text, name.text)
                     : line_of("%s %c %s", span_text(span_trimmed(start, word.start - 1)).text,
                               word.start[-1] == '/' ? '/' : '*', name.text);
    if (use->in_product)
        other = line_of("(%s)", other.text);
    Cursor factor = *after;
    if (is_in_calculation(after, use, word)) {
        report_error(
            after->report, spot,
            "%s could be the unit %s or the parameter %s here; for the parameter write %s, "
            "and for the unit give that value a let of its own",
            name.text, unit_name(word), name.text, other.text);
        return false;
    }
    const bool is_factor =
        cursor_accept(&factor, '*') && !span_equals(cursor_name(&factor, false), name.text);
    if ((word.length == whole.length && is_factor) || is_doubtful(use, word))
        report_warning(after->report, spot,
                       "%s is read as the unit %s here; for the parameter write %s", name.text,
                       unit_name(word), other.text);
    return true;
}

bool unit_is_clear(const Cursor *after, const UnitUse *use)
{
    Cursor first = cursor_at(*after, use->end);
    cursor_skip_spaces(&first);
    Cursor second = first;
    if (span_equals(cursor_name(&second, false), "e") && cursor_accept(&second, '^')) {
        report_error(
            first.report, first.spot,
            "e is the elementary charge; a power of Euler's number is written like 5*exp(-t)");
        return false;
    }
    if (use->unit->offset != 0 && (use->in_product || use->in_sum)) {
        report_error(
            first.report, first.spot,
            "this could be a temperature or a change of one; in a calculation, write it in K");
        return false;
    }
    return check_parameter(after, use);
}

void unit_refuse(const Cursor *at, Span word)
{
    const Word nearest = unit_nearest(word);
    if (*nearest.text)
        report_error(at->report, at->spot, "'%s' is not a unit; did you mean '%s'?",
                     span_text(word).text, nearest.text);
    else
        report_error(at->report, at->spot,
                     "'%s' is not a unit, and cannot follow a number; write * for a product, or = "
                     "after an option",
                     span_text(word).text);
}
