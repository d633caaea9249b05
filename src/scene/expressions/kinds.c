#include "scene/expressions/kinds.h"

static const InferredDimension PURE = {.certainty = KIND_BARE};

bool kinds_clash(InferredDimension a, InferredDimension b)
{
    return a.certainty >= KIND_KNOWN && b.certainty >= KIND_KNOWN &&
           (a.certainty == KIND_TYPED || b.certainty == KIND_TYPED) &&
           !dimension_equal(a.dimension, b.dimension);
}

bool kind_suits(InferredDimension kind, const char *si_unit)
{
    return !si_unit || kind.certainty != KIND_TYPED || !kinds_clash(kind, kind_of_unit(si_unit));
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
    product.traits = a.traits | (power > 0 ? b.traits : b.traits & ~HAS_PI);
    if (product.traits & HAS_DEGREES) /* as in 40° * t */
        product.traits &= ~HAS_TIME;
    return product;
}

/* A plain number may stand for a constant of any kind, as the 4 does in -4 * (x - 20 cm). */
static bool hides_kind(Argument number, Argument other)
{
    return number.kind.certainty == KIND_BARE && kind_is_known(other.kind) &&
           (!other.constant || dimension_is_pure(other.kind.dimension));
}

InferredDimension kind_with_unit(InferredDimension kind, const Unit *unit, const Scene *scene)
{
    const bool is_stray = unit->dimension.halves[RADIAN] != 0 && !scene_is_in_radians(scene);
    const InferredDimension typed = {unit->dimension, KIND_TYPED, is_stray ? HAS_STRAY_RADIANS : 0};
    if (unit_is_degree(unit)) /* a pure number, which is then in the scene's own unit */
        return (InferredDimension){kind.dimension, kind.certainty,
                                   (kind.traits & ~HAS_PI) | HAS_DEGREES};
    return product_of(
        kind.certainty == KIND_TYPED ? kind : (InferredDimension){.traits = kind.traits}, typed, 1);
}

static InferredDimension sum_of(InferredDimension a, InferredDimension b)
{
    InferredDimension sum = a.certainty >= b.certainty ? a : b;
    if (kind_is_known(a) && kind_is_known(b) && !dimension_equal(a.dimension, b.dimension))
        sum.certainty = KIND_ANY;
    sum.traits = a.traits | b.traits;
    return sum;
}

static bool counts_turns(InferredDimension kind)
{
    return kind.dimension.halves[TURN] > 0 && kind.dimension.halves[RADIAN] <= 0;
}

static void match_turns(Argument *rate, InferredDimension other)
{
    if (!counts_turns(other) || !rate->constant || rate->kind.certainty != KIND_TYPED ||
        rate->kind.dimension.halves[RADIAN] <= 0 || rate->kind.traits & HAS_PI)
        return;
    rate->constant->number /= 2 * PI;
    rate->kind.dimension.halves[TURN] = rate->kind.dimension.halves[RADIAN];
    rate->kind.dimension.halves[RADIAN] = 0;
    rate->kind.traits &= ~HAS_STRAY_RADIANS;
}

static void warn_of_degrees(const Cursor *at, bool is_doubtful)
{
    if (!is_doubtful || at->scene->settings.angles != ANGLES_UNSET || !at->report ||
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
    const bool compares = operation_compares(operation);
    if (operation == CAROM_OP_ADD || operation == CAROM_OP_SUBTRACT || compares) {
        match_turns(&left, right.kind);
        match_turns(&right, left.kind);
        *result = sum_of(left.kind, right.kind);
        if (kinds_clash(left.kind, right.kind))
            return cursor_error(
                at, "the two sides of this differ in kind: one is %s, and the other is %s",
                dimension_name(left.kind.dimension).text,
                dimension_name(right.kind.dimension).text);
    } else if (operation == CAROM_OP_MULTIPLY || operation == CAROM_OP_DIVIDE) {
        *result = product_of(left.kind, right.kind, operation == CAROM_OP_MULTIPLY ? 1 : -1);
        if (kind_is_known(*result) && (hides_kind(left, right) || hides_kind(right, left)))
            result->certainty = KIND_LIKELY;
    } else if (operation == CAROM_OP_POWER) {
        *result = product_of(PURE, left.kind, right.constant ? right.constant->number : NAN);
        result->traits |= right.kind.traits & HAS_PARAMETER;
    } else {
        *result = operation == CAROM_OP_SQRT ? product_of(PURE, left.kind, 0.5) : left.kind;
    }
    if (operation >= CAROM_OP_SIN_DEGREES && operation <= CAROM_OP_TAN_DEGREES)
        warn_of_degrees(at, result->traits & (HAS_PI | HAS_TIME));
    if (compares || (operation_arity(operation) == 1 && operation > CAROM_OP_ABS))
        *result =
            (InferredDimension){.traits = result->traits & (HAS_PARAMETER | HAS_STRAY_RADIANS)};
    return true;
}

bool kind_check(const Cursor *start, Span typed, InferredDimension kind, const char *si_unit)
{
    warn_of_degrees(start, kind.traits & HAS_PI && si_unit && strcmp(si_unit, "deg") == 0);
    if (kind.traits & HAS_STRAY_RADIANS)
        return cursor_error(start, "a value in rad or rpm needs the line 'angles radians'");
    if (kind_suits(kind, si_unit))
        return true;
    if (strcmp(si_unit, "kg") == 0 && kind_suits(kind, "N"))
        return cursor_error(
            start, "%s is a force, but a mass is wanted here; a weight is given like weight=200 N",
            span_text(typed).text);
    return cursor_error(start, "%s is %s, but %s is wanted here", span_text(typed).text,
                        dimension_name(kind.dimension).text,
                        dimension_name(dimension_of(si_unit)).text);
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
        cursor_error(at, "this is %s, but a value in %s is %s", dimension_name(kind.dimension).text,
                     unit->text, dimension_name(unit->dimension).text);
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

/* Units that are spelled like parameters */

/* Where the unit could be cut, with the rest read as parameters; or an empty span. A time after a
 * stroke, as in m/s or km/h, is too familiar to be meant as anything else. */
static Span find_parameter(Cursor cursor, const char *end, const UnitUse *use, Span *last)
{
    Span found = {NULL, 0};
    for (char joint = ' '; cursor.spot.at < end; cursor_step(&cursor)) {
        const Span word = cursor_name(&cursor, false);
        const bool is_own_mass =
            use->has_own_mass && word.start == span_end(use->number) && span_equals(word, "m");
        const bool is_name = (is_own_mass || names_find_parameter(cursor.scene, word)) &&
                             !(joint == '/' && (span_equals(word, "s") || span_equals(word, "h")));
        if (word.length > 0 && word.start[0] > '9') {
            found = !is_name ? (Span){NULL, 0} : (found.start ? found : word);
            *last = word;
        }
        joint = cursor_peek(&cursor);
    }
    return found;
}

/* For a rare unit that is also several parameters run together, as mg is beside m and g. */
static void warn_of_letters(const Cursor *start, const UnitUse *use, Span unit)
{
    bool are_names =
        !use->wanted && unit.length > 1 && !strstr("kg km cm mm ms", span_text(unit).text);
    for (size_t i = 0; i < unit.length && are_names; i++)
        are_names = names_find_parameter(start->scene, (Span){unit.start + i, 1});
    if (are_names)
        report_warning(
            start->report, start->spot,
            "%s is read as a unit here; for a product of parameters, write * between them",
            span_text(unit).text);
}

/* The value as it would be typed with a parameter in place of this word of its unit. */
static Line as_product(const UnitUse *use, Span unit, Span word)
{
    const Line product =
        word.start == unit.start
            ? line_of("%s*%s", span_text(use->number).text, span_text(word).text)
            : line_of("%s %c %s", span_text(span_trimmed(use->number.start, word.start - 1)).text,
                      word.start[-1] == '/' ? '/' : '*', span_text(word).text);
    return use->in_product ? line_of("(%s)", product.text) : product;
}

/* Whether it is typed as a book prints a measurement: a decimal number, a space, and the unit, with
 * another space before any sign of a product. */
static bool is_printed_form(const Cursor *after, Span number)
{
    const Cursor end = cursor_at(*after, span_end(number));
    return cursor_sees(cursor_at(end, number.start), ".0123456789") &&
           !memchr(number.start, '/', number.length) && cursor_peek(&end) == ' ' &&
           (!cursor_sees(*after, "*/^") || cursor_peek(after) == ' ');
}

/* Units do end in m or s, as N m does, but nobody multiplies by the gram or the hour. */
static bool is_usual_ending(Span last)
{
    return span_equals(last, "m") || span_equals(last, "s");
}

/* Nobody writes 2 g * g for twice the square of g, but 2 g * h may well mean 2gh. */
static bool is_multiplied(Cursor after, Span unit, Span word)
{
    return cursor_accept(&after, '*') && word.length == unit.length &&
           !span_equals(cursor_name(&after, false), span_text(word).text);
}

/* A unit is always read as a unit. Where it could also be a parameter, that is an error in a
 * calculation, and a warning by itself. Two things settle the doubt: that the value is set apart
 * as a measurement, like 250 g, or that its place wants just that kind. The second does not settle
 * it for a factor of a product, and the first does so only for the leading factor. */
bool unit_is_clear(const Cursor *after, const UnitUse *use, Line *product)
{
    Cursor start = cursor_at(*after, span_end(use->number));
    const bool is_joined = cursor_peek(&start) != ' ';
    const Span unit = span_trimmed(cursor_skip_spaces(&start).spot.at, after->spot.at);
    Span last = unit;
    const Span word = find_parameter(start, after->spot.at, use, &last);
    warn_of_letters(&start, use, unit);
    if (word.start == unit.start || (is_joined && unit.length == 1))
        *product = as_product(use, unit, word.start ? word : unit);
    if (!word.start)
        return true;

    const bool is_usual = is_usual_ending(last);
    const bool is_compound = last.start > unit.start && last.start[-1] != '/' && !is_usual;
    const bool is_factor = cursor_sees(*after, "*/^");
    const bool in_sum = use->in_sum || cursor_sees(*after, "+-<>");
    const bool is_set_apart = !is_compound && is_printed_form(after, use->number);
    const bool is_wanted =
        use->wanted && dimension_equal(dimension_of(use->wanted), use->dimension);
    const bool is_in_calculation = in_sum || is_compound || use->number.length == 0;
    const Cursor at = cursor_at(*after, word.start);
    const Line name = span_text(word);
    const Line other = as_product(use, unit, word);
    if (!is_usual)
        *product = other;
    if (use->in_product || (use->in_brackets && !in_sum) ||
        (!is_set_apart && (is_factor || (!is_wanted && is_in_calculation))))
        return cursor_error(&at,
                            "%s could be the unit %s or the parameter %s here; for the parameter "
                            "write %s, and for the unit give that value a let of its own",
                            name.text, unit_name(word), name.text, other.text);

    const bool is_familiar =
        is_usual ? is_set_apart || word.start > unit.start : is_set_apart && span_equals(unit, "g");
    if (is_multiplied(*after, unit, word) || (!use->wanted && !is_familiar))
        report_warning(at.report, at.spot,
                       "%s is read as the unit %s here; for the parameter write %s", name.text,
                       unit_name(word), other.text);
    return true;
}
