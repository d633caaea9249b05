#include "scene/expressions/typed.h"

#include "scene/expressions/kinds.h"
#include "scene/text/numbers.h"

#include <stdio.h>
#include <string.h>

static bool expect(Cursor *cursor, char expected)
{
    if (cursor_accept(cursor, expected))
        return true;
    report_error(cursor->report, cursor->spot,
                 "expected '%c' but found %s; a point is written like (1.5, -2)", expected,
                 cursor_quote(cursor).text);
    return false;
}

/* A change that is only being tried has no values for its quantities. This stands in for what
 * follows from them: it suits any option, and differs from place to place in the line. */
static double stand_in(const Cursor *at)
{
    return 0.25 + (double)((at->spot.at - at->spot.line_start) % 101) / 202;
}

static bool read_part(Cursor *cursor, Purpose purpose, Syntax syntax, Expression *formula)
{
    cursor_skip_spaces(cursor);
    const Cursor start = *cursor;
    formula->count = 0;
    if (!parse_terms(cursor, syntax, formula) ||
        (purpose.unit && !kind_check(&start, cursor, formula->kind, purpose.name, purpose.unit)))
        return false;
    for (Term *term = formula->terms; term < formula->terms + formula->count; term++) {
        term->number = isnan(term->number) ? stand_in(&start) : term->number;
        if (!number_check(&start, term->number))
            return false;
    }
    return true;
}

bool parse_formula(Cursor *cursor, Purpose purpose, Expression *formula)
{
    return read_part(cursor, purpose, (Syntax){purpose.live, .has_options = true}, formula);
}

bool parse_value(Cursor *cursor, Purpose purpose, double *value)
{
    Expression constant;
    if (!parse_formula(cursor, (Purpose){purpose.name, purpose.unit, 0}, &constant))
        return false;
    *value = constant.terms[0].number;
    return true;
}

static bool scale_by(const Cursor *at, Operation operation, double factor, Expression *expression)
{
    const InferredDimension kind = expression->kind;
    if (expression->count == EXPRESSION_MOST_TERMS) {
        report_error(at->report, at->spot, "this passes the limit of %d terms in an expression",
                     EXPRESSION_MOST_TERMS);
        return false;
    }
    expression->terms[expression->count++] = (Term){OP_NUMBER, .number = factor};
    return parse_operation(at, operation, kind, (InferredDimension){.certainty = KIND_BARE},
                           expression);
}

static bool read_unit_of_both(const Cursor *start, Cursor *cursor, Purpose purpose,
                              Expression formulas[static 2])
{
    const size_t errors_before = cursor->report->errors;
    Unit unit;
    if (!parse_unit(cursor, true, &unit))
        return true;
    for (size_t i = 0; i < 2 && cursor->report->errors == errors_before; i++) {
        const InferredDimension own = formulas[i].kind.certainty == KIND_TYPED
                                          ? formulas[i].kind
                                          : (InferredDimension){.certainty = KIND_BARE};
        if ((!purpose.unit ||
             kind_check(start, cursor, kind_with_unit(own, &unit), purpose.name, purpose.unit)) &&
            scale_by(start, OP_MULTIPLY, unit.factor, &formulas[i]))
            number_check(start, formulas[i].terms[0].number);
    }
    return cursor->report->errors == errors_before;
}

bool parse_formulas(Cursor *cursor, Purpose purpose, bool takes_unit, Expression formulas[static 2])
{
    cursor_skip_spaces(cursor);
    const Cursor start = *cursor;
    if (!expect(cursor, '('))
        return false;
    size_t commas = 0;
    bool semicolon = false;
    Cursor ahead = *cursor;
    for (long depth = 0; depth >= 0; cursor_step(&ahead)) {
        const char next = cursor_peek(&ahead);
        if (next == '\0' || next == '#' || (next == '=' && !strchr("<>", ahead.spot.at[-1])))
            break;
        depth += (next == '(') - (next == ')');
        commas += depth == 0 && next == ',';
        semicolon |= depth == 0 && next == ';';
    }
    if (commas > 1 && !semicolon) {
        report_error(cursor->report, start.spot,
                     "this point is ambiguous: it has %zu commas; write two numbers, like (0.5, "
                     "1.5) or (0,5; 1,5)",
                     commas);
        return false;
    }
    const Syntax syntax = {purpose.live, .ends_at_comma = !semicolon};
    return read_part(cursor, purpose, syntax, &formulas[0]) &&
           expect(cursor, semicolon ? ';' : ',') &&
           read_part(cursor, purpose, syntax, &formulas[1]) && expect(cursor, ')') &&
           (!takes_unit || read_unit_of_both(&start, cursor, purpose, formulas));
}

static bool read_constants(Cursor *cursor, Purpose purpose, bool takes_unit, Vec *vector)
{
    Expression constants[2];
    if (!parse_formulas(cursor, (Purpose){purpose.name, purpose.unit, 0}, takes_unit, constants))
        return false;
    *vector = (Vec){constants[0].terms[0].number, constants[1].terms[0].number};
    return true;
}

bool parse_vector(Cursor *cursor, Purpose purpose, Vec *vector)
{
    return read_constants(cursor, purpose, true, vector);
}

bool parse_point(Cursor *cursor, Vec *point)
{
    return read_constants(cursor, FOR_A_PLACE, false, point);
}

/* The cursor is just past `in`. */
static bool convert(Cursor *cursor, Expression *expression)
{
    const size_t errors_before = cursor->report->errors;
    cursor_skip_spaces(cursor);
    const Cursor start = *cursor;
    Unit unit = {scene_is_in_radians(cursor->scene) ? PI / 180 : 1, .text = "deg"};
    report_needs_format(cursor->report, 3);
    if (strncmp(cursor->spot.at, "\u00b0", 2) == 0)
        cursor_step(cursor);
    else if (!cursor_accept_word(cursor, "deg") && !parse_unit(cursor, false, &unit))
        report_error(start.report, start.spot, "expected a unit, like km/h, but found %s",
                     cursor_quote(&start).text);
    if (cursor->report->errors == errors_before &&
        kinds_clash(expression->kind, (InferredDimension){unit.dimension, .certainty = KIND_TYPED}))
        report_error(start.report, start.spot, "this is %s, but a value in %s is %s",
                     dimension_name(expression->kind.dimension).text, unit.text,
                     dimension_name(unit.dimension).text);
    expression->unit = unit;
    return cursor->report->errors == errors_before &&
           scale_by(&start, OP_DIVIDE, unit.factor, expression);
}

bool parse_shown(Cursor *cursor, unsigned live, Expression *expression)
{
    expression->count = 0;
    if (!parse_terms(cursor, (Syntax){.live = live}, expression))
        return false;
    if (cursor_accept_word(cursor, "in"))
        return convert(cursor, expression);
    const Term *first = &expression->terms[0];
    expression->unit = dimension_unit(kind_is_known(expression->kind) ? expression->kind.dimension
                                                                      : (Dimension){{0}});
    /* An impulse and a momentum are of one kind, but each has its own name for the unit. */
    if (first->operation == OP_QUANTITY && first->quantity == QUANTITY_IMPULSE &&
        expression->count == 1)
        snprintf(expression->unit.text, sizeof expression->unit.text, "%s",
                 QUANTITY_TYPES[first->quantity].unit);
    return true;
}

static bool read_comparison(Cursor *cursor, Expression *terms, Comparison *comparison)
{
    static const unsigned HOLDS_AT[OP_COUNT] = {
        [OP_NUMBER] = SIDES_MET,
        [OP_LESS] = SIDES_BELOW,
        [OP_AT_MOST] = SIDES_BELOW | SIDES_EQUAL | SIDES_MET,
        [OP_GREATER] = SIDES_ABOVE,
        [OP_AT_LEAST] = SIDES_ABOVE | SIDES_EQUAL | SIDES_MET};
    const Syntax syntax = {.live = LIVE_ALL};
    comparison->first = terms->count;
    if (!parse_terms(cursor, syntax, terms))
        return false;
    const Cursor sign = *cursor;
    const InferredDimension left = terms->kind;
    Term *last = &terms->terms[terms->count - 1];
    Operation relation = parse_comparison(cursor);
    if (relation != OP_NUMBER || cursor_accept(cursor, '=')) {
        cursor_accept(cursor, '=');
        if (!parse_terms(cursor, syntax, terms) ||
            !parse_operation(&sign, OP_SUBTRACT, left, terms->kind, terms))
            return false;
    } else if (term_is_comparison(last)) { /* the whole of it was in brackets */
        relation = last->operation;
        last->operation = OP_SUBTRACT;
    } else {
        report_error(cursor->report, cursor->spot,
                     "expected '=' but found %s; a condition is written like A.vy = 0 or A.x > 5",
                     cursor_quote(cursor).text);
        return false;
    }
    comparison->count = terms->count - comparison->first;
    comparison->holds_at = HOLDS_AT[relation];
    return true;
}

bool parse_condition(Cursor *cursor, Condition *condition)
{
    static const char *const WORDS[] = {[JOIN_AND] = "and", [JOIN_OR] = "or", [JOIN_THEN] = "then"};
    condition->count = condition->terms.count = 0;
    for (size_t word = JOIN_THEN; word < COUNT_OF(WORDS);) {
        if (condition->count == MOST_COMPARISONS) {
            report_error(cursor->report, cursor->spot,
                         "this passes the limit of %d comparisons in a condition",
                         MOST_COMPARISONS);
            return false;
        }
        Comparison *comparison = &condition->comparisons[condition->count++];
        comparison->conjunction = (Conjunction)word;
        if (!read_comparison(cursor, &condition->terms, comparison))
            return false;
        for (word = 0; word < COUNT_OF(WORDS) && !cursor_accept_word(cursor, WORDS[word]);)
            word++;
    }
    report_needs_format(cursor->report, condition->count > 1 ? 3 : 2);
    return true;
}

bool parse_moment(Cursor *cursor, Moment *moment)
{
    moment->is_condition = false;
    for (Cursor ahead = *cursor; !cursor_at_end(&ahead); cursor_step(&ahead))
        moment->is_condition |= cursor_peek(&ahead) == '=' || parse_comparison(&ahead) != OP_NUMBER;
    return (moment->is_condition ? parse_condition(cursor, &moment->condition)
                                 : parse_value(cursor, FOR_A_TIME, &moment->time)) &&
           cursor_expect_end(cursor);
}

bool parse_braces(Cursor *cursor, Expression *expression)
{
    Cursor inside = *cursor;
    if (cursor_peek(cursor) != '{' || !cursor_accept(&inside, '{') ||
        !parse_expression(&inside, expression))
        return false;
    if (!cursor_accept(&inside, '}')) {
        report_error(inside.report, inside.spot, "expected '}' but found %s",
                     cursor_quote(&inside).text);
        return false;
    }
    *cursor = inside;
    return true;
}

bool typed_number(const char *text, const Scene *scene, double *value, Report *report)
{
    Cursor cursor = cursor_on(text, scene, report);
    return parse_number(&cursor, value) && cursor_expect_end(&cursor);
}

bool typed_ordinal(const char *text, const Scene *scene, size_t most, size_t *number)
{
    double value = 0;
    if (!typed_number(text, scene, &value, &(Report){.count = 0}) || value < 1 ||
        value > (double)most || value != floor(value))
        return false;
    *number = (size_t)value;
    return true;
}

bool typed_expression(const char *text, const Scene *scene, Expression *expression, Report *report)
{
    Cursor cursor = cursor_on(text, scene, report);
    return parse_expression(&cursor, expression) && cursor_expect_end(&cursor);
}

bool typed_condition(const char *text, const Scene *scene, Condition *condition, Report *report)
{
    Cursor cursor = cursor_on(text, scene, report);
    return parse_condition(&cursor, condition) && cursor_expect_end(&cursor);
}

/* Whether one pair of brackets holds all of it. */
static bool is_bracketed(Cursor cursor)
{
    cursor_skip_spaces(&cursor);
    if (cursor_peek(&cursor) != '(')
        return false;
    cursor_skip_value(&cursor);
    unit_read(&cursor, false, &(Unit){.factor = 1});
    return cursor_at_end(&cursor);
}

bool typed_point(const char *text, const Scene *scene, Line *bracketed, Report *report)
{
    *bracketed = line_of(is_bracketed(cursor_on(text, scene, report)) ? "%s" : "(%s)", text);
    Cursor cursor = cursor_on(bracketed->text, scene, report);
    Vec point;
    return parse_vector(&cursor, (Purpose){.name = NULL}, &point) && cursor_expect_end(&cursor);
}
