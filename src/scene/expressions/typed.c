/* What is made of expressions: values, measures and conditions, in a statement or typed by
 * themselves. */
#include "base/number.h"
#include "scene/expressions/kinds.h"
#include "scene/expressions/parser.h"

#include <stdio.h>

/* The cursor is just past `in`. */
static bool convert(Cursor *cursor, Expression *expression)
{
    const Cursor start = cursor_skip_spaces(cursor);
    Unit *unit = &expression->unit;
    if (!unit_read(cursor, false, unit) && !unit_read_tonne(cursor, unit)) {
        const Word nearest = unit_nearest(cursor_name(cursor, false));
        return cursor_error(&start, "expected a unit, like %s, but found %s",
                            *nearest.text ? nearest.text : "km/h", cursor_quote(&start).text);
    }
    if (unit_is_degree(unit))
        snprintf(unit->text, sizeof unit->text, "deg");
    unit->factor = kind_convert(&start, expression->kind, unit);
    const Term terms[] = {term_number(unit->offset), term_operation(CAROM_OP_SUBTRACT),
                          term_number(unit->factor), term_operation(CAROM_OP_DIVIDE)};
    const size_t first = unit->offset == 0 ? 2 : 0;
    return !isnan(unit->factor) &&
           expression_append(&start, &terms[first], COUNT_OF(terms) - first, expression);
}

/* The SI unit to show it in, if its kind is known. */
static Unit unit_of(const Expression *expression)
{
    Unit unit = dimension_unit(kind_is_known(expression->kind) ? expression->kind.dimension
                                                               : (Dimension){{0}});
    /* An impulse and a momentum are of one kind, but each has its own name for the unit. */
    if (expression->count == 1 && expression->terms[0].quantity == QUANTITY_IMPULSE)
        snprintf(unit.text, sizeof unit.text, "N s");
    return unit;
}

bool parse_formula(Cursor *cursor, Purpose purpose, Expression *parts)
{
    const Cursor start = cursor_skip_spaces(cursor);
    if (!parse_parts(cursor, purpose, parts))
        return false;
    const Span typed = span_trimmed(start.spot.at, cursor->spot.at);
    if (purpose.is_shown && cursor_accept_word(cursor, "in"))
        return convert(cursor, parts);
    if (purpose.is_shown)
        parts->unit = unit_of(parts);
    if (!purpose.is_point && *typed.start == '(' && memchr(typed.start, ',', typed.length) &&
        strspn(typed.start, "(-0123456789,)") >= typed.length)
        report_warning(start.report, start.spot,
                       "a number is wanted here, so %s is read as %s, and not as a point",
                       span_text(typed).text, number_exact(parts->terms[0].number).text);
    return kind_check(&start, typed, parts->kind, purpose.unit);
}

bool parse_value(Cursor *cursor, Purpose purpose, double *value)
{
    Expression constant;
    const bool is_timed = cursor->is_timed;
    cursor->is_timed = false;
    const bool is_sound = parse_formula(cursor, purpose, &constant);
    cursor->is_timed = is_timed;
    *value = is_sound ? constant.terms[0].number : *value;
    return is_sound;
}

/* `sides` are the terms of the left and then of the right. CAROM_OP_NUMBER stands for an equals
 * sign. */
static bool add_comparison(const Cursor *at, Conjunction conjunction, CaromOperation relation,
                           const Term *sides, size_t count, Condition *condition)
{
    static const unsigned HOLDS_AT[OPERATION_COUNT] = {
        [CAROM_OP_NUMBER] = SIDES_MET,
        [CAROM_OP_LESS] = SIDES_BELOW,
        [CAROM_OP_AT_MOST] = SIDES_BELOW | SIDES_EQUAL | SIDES_MET,
        [CAROM_OP_GREATER] = SIDES_ABOVE,
        [CAROM_OP_AT_LEAST] = SIDES_ABOVE | SIDES_EQUAL | SIDES_MET};
    if (condition->count == MOST_COMPARISONS)
        return cursor_error(at, "this passes the limit of %d comparisons in a condition",
                            MOST_COMPARISONS);
    Expression *terms = &condition->terms;
    const size_t first = terms->count;
    const bool is_sound =
        expression_append(at, sides, count, terms) &&
        expression_append(at, (Term[]){term_operation(CAROM_OP_SUBTRACT)}, 1, terms);
    condition->comparisons[condition->count++] =
        (Comparison){first, terms->count - first, HOLDS_AT[relation], .conjunction = conjunction};
    return is_sound;
}

static bool compare(const Cursor *sign, Conjunction conjunction, CaromOperation relation,
                    Expression left, Expression right, Condition *condition)
{
    InferredDimension *kind = &condition->terms.kind;
    return kind_operate(sign, CAROM_OP_SUBTRACT,
                        (Argument){left.kind, expression_is_constant(&left) ? left.terms : NULL},
                        (Argument){right.kind, expression_is_constant(&right) ? right.terms : NULL},
                        kind) &&
           kind_check(sign, span_of(""), *kind, NULL) &&
           expression_append(sign, right.terms, right.count, &left) &&
           add_comparison(sign, conjunction, relation, left.terms, left.count, condition);
}

/* For comparisons that are all in brackets, as in (A.x > 5) or (2 < t < 3). A product of them holds
 * where they all do. */
static bool unbracket(const Cursor *at, Conjunction conjunction, const Expression *whole,
                      Condition *condition)
{
    for (size_t end = whole->count; end > 0; conjunction = JOIN_AND) {
        while (whole->terms[end - 1].operation == CAROM_OP_MULTIPLY)
            end--;
        if (!operation_compares(whole->terms[end - 1].operation))
            return cursor_error(
                at, "expected '=' but found %s; a condition is written like A.vy = 0 or A.x > 5",
                cursor_quote(at).text);
        const size_t start = terms_operand_start(whole->terms, end);
        if (!add_comparison(at, conjunction, whole->terms[end - 1].operation, &whole->terms[start],
                            end - 1 - start, condition))
            return false;
        end = start;
    }
    return true;
}

/* One comparison, or a chain such as 2 < t < 3. */
static bool read_comparisons(Cursor *cursor, unsigned live, Conjunction conjunction,
                             Condition *condition)
{
    const Purpose side = {.live = live, .follower = THEN_RELATION};
    const size_t count_before = condition->count;
    Expression left;
    Expression right;
    if (!parse_parts(cursor, side, &left))
        return false;
    for (;; left = right, conjunction = JOIN_AND) {
        const Cursor sign = cursor_skip_spaces(cursor);
        const CaromOperation relation = parse_comparison(cursor);
        if (relation == CAROM_OP_NUMBER && !cursor_accept(cursor, '='))
            return condition->count > count_before ||
                   unbracket(cursor, conjunction, &left, condition);
        cursor_accept(cursor, '=');
        if (!parse_parts(cursor, side, &right) ||
            !compare(&sign, conjunction, relation, left, right, condition))
            return false;
    }
}

bool parse_condition_of(Cursor *cursor, unsigned live, Condition *condition)
{
    static const char *const WORDS[] = {[JOIN_AND] = "and", [JOIN_OR] = "or", [JOIN_THEN] = "then"};
    condition->count = condition->terms.count = 0;
    condition->terms.unit = (Unit){.factor = 1};
    for (size_t word = JOIN_THEN; word < COUNT_OF(WORDS);) {
        const size_t first = condition->count;
        const char *start = cursor_skip_spaces(cursor).spot.at;
        if (!read_comparisons(cursor, live, (Conjunction)word, condition))
            return false;
        for (size_t i = first; i < condition->count; i++)
            condition->comparisons[i].text = span_trimmed(start, cursor->spot.at);
        for (word = 0; word < COUNT_OF(WORDS) && !cursor_accept_word(cursor, WORDS[word]);)
            word++;
    }
    return true;
}

bool is_condition(Cursor cursor)
{
    for (; !cursor_at_end(&cursor); cursor_step(&cursor))
        if (cursor_peek(&cursor) == '=' || parse_comparison(&cursor) != CAROM_OP_NUMBER)
            return true;
    return false;
}

bool parse_moment(Cursor *cursor, Moment *moment)
{
    moment->is_condition = is_condition(*cursor);
    return (moment->is_condition ? parse_condition(cursor, &moment->condition)
                                 : parse_value(cursor, FOR_A_TIME, &moment->time)) &&
           cursor_expect_end(cursor);
}

bool typed_number(const char *text, const Scene *scene, double *value, Report *report)
{
    Cursor cursor = cursor_on(text, scene, report);
    return parse_value(&cursor, (Purpose){.unit = NULL}, value) && cursor_expect_end(&cursor);
}

bool typed_ordinal(const char *text, const Scene *scene, size_t most, size_t *number)
{
    double value = 0;
    if (!typed_number(text, scene, &value, NULL) || value < 1 || value > (double)most ||
        value != floor(value))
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

static bool is_point(const char *text, const Scene *scene, Report *report)
{
    Cursor cursor = cursor_on(text, scene, report);
    Expression parts[2];
    return parse_formula(&cursor, (Purpose){.is_point = true}, parts) && cursor_expect_end(&cursor);
}

bool typed_point(const char *text, const Scene *scene, Line *bracketed, Report *report)
{
    const bool is_whole = is_point(text, scene, &(Report){.count = 0});
    *bracketed = line_of(is_whole ? "%s" : "(%s)", text);
    return is_point(bracketed->text, scene, report);
}
