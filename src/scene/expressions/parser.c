/* Dijkstra's shunting yard: an operator waits on a stack until one of lower precedence comes. What
 * is constant is worked out at once, so that an error can point at its operator. */
#include "scene/expressions/parser.h"

#include "scene/expressions/kinds.h"
#include "scene/expressions/readouts.h"
#include "scene/text/numbers.h"

#include <string.h>

/* A RUN of literal numbers is in brackets of its own, which its unit closes. */
typedef enum { BRACKET, RUN, COMPARISON, SUM, PRODUCT, SIGN, POWER, CALL } Precedence;

typedef struct {
    Operand operator;
    Precedence precedence;
    const char *at;
} Waiting;

/* A value that has been emitted, and has yet to be used. */
typedef struct {
    InferredDimension kind;
    size_t first; /* of its terms */
} Value;

typedef struct {
    Cursor *cursor;
    Expression *out;
    Syntax syntax;
    size_t brackets, readouts; /* that are open */
    Waiting *stack;
    size_t depth;
    Value *values;
    size_t value_count;
    const char *no_run_before;
    Unit unit; /* the last that was typed */
} Parser;

static const char DEGREE_SIGN[] = "\u00b0";

static Cursor cursor_at(const Parser *parser, const char *at)
{
    Cursor cursor = *parser->cursor;
    cursor.spot.at = at;
    return cursor;
}

/* In a change that is only being tried, a quantity has no value, and nor has what follows from it.
 */
static bool append(const Cursor *at, Term term, Expression *out)
{
    const size_t operands = term_operands(&term);
    bool is_constant = operands > 0 && operands <= out->count;
    for (size_t i = 1; i <= operands && is_constant; i++)
        is_constant = out->terms[out->count - i].operation == OP_NUMBER;
    const Term *last = &out->terms[out->count > 0 ? out->count - 1 : 0];
    if (term.operation == OP_DIVIDE && out->count > 0 && last->operation == OP_NUMBER &&
        last->number == 0) {
        report_error(at->report, at->spot, "this divides by zero");
        return false;
    }
    if (is_constant) {
        out->count -= operands;
        const double left = out->terms[out->count].number;
        const double value = term_apply(&term, left, last->number, scene_is_in_radians(at->scene));
        if (!isfinite(value) && !isnan(left + last->number)) {
            report_error(at->report, at->spot, "this has no finite value");
            return false;
        }
        term = (Term){OP_NUMBER, .number = value};
    }
    if (out->count == EXPRESSION_MOST_TERMS) {
        report_error(at->report, at->spot, "this passes the limit of %d terms in an expression",
                     EXPRESSION_MOST_TERMS);
        return false;
    }
    out->terms[out->count++] = term;
    return true;
}

bool parse_operation(const Cursor *at, Operation operation, InferredDimension left,
                     InferredDimension right, Expression *expression)
{
    const Term term = {.operation = operation};
    const Term *last = &expression->terms[expression->count - 1];
    return kind_operate(at, &term, left, right, last->operation == OP_NUMBER ? last->number : NAN,
                        &expression->kind) &&
           append(at, term, expression);
}

static unsigned live_now(const Parser *parser)
{
    return parser->readouts > 0 ? LIVE_ALL : parser->syntax.live;
}

/* If the last term cannot stay live, puts its present value in its place. */
static bool freeze(const Parser *parser, const Cursor *at)
{
    Term *term = &parser->out->terms[parser->out->count - 1];
    if (term->operation == OP_NUMBER || operand_is_live(term, live_now(parser)))
        return true;
    Expression alone;
    alone.count = 1;
    alone.terms[0] = *term;
    *term = (Term){OP_NUMBER,
                   .number = at->present ? expression_evaluate(&alone, at->present).value : NAN};
    if (at->present && isnan(term->number))
        report_error(at->report, at->spot, "%s has no value at that moment", cursor_quote(at).text);
    return !at->present || !isnan(term->number);
}

static bool emit_leaf(Parser *parser, const Operand *operand, const Cursor *at)
{
    const size_t first = parser->out->count;
    parser->values[parser->value_count++] = (Value){operand->kind, first};
    return append(at, operand->term, parser->out) &&
           (operand->term.operation == OP_NUMBER ||
            (readouts_expand(at, parser->out) && freeze(parser, at)));
}

static bool emit(Parser *parser, const Operand *operator, const Cursor * at)
{
    const Value right = parser->values[parser->value_count - 1];
    parser->value_count -= term_operands(&operator->term) == 2;
    Value *result = &parser->values[parser->value_count - 1];
    if (operator->term.operation == OP_READOUT) {
        parser->readouts--;
        result->kind = readouts_kind(operator->summary, right.kind);
        return readouts_wrap(at, operator->summary, right.first, parser->out) && freeze(parser, at);
    }
    const bool is_sound =
        parse_operation(at, operator->term.operation, result->kind, right.kind, parser->out);
    result->kind = parser->out->kind;
    return is_sound;
}

static bool hold(Parser *parser, Operand operator, Precedence precedence, const char *at)
{
    if (parser->depth == EXPRESSION_MOST_NESTING) {
        report_error(parser->cursor->report, cursor_at(parser, at).spot,
                     "this passes the limit of %d on nesting in an expression",
                     EXPRESSION_MOST_NESTING);
        return false;
    }
    parser->stack[parser->depth++] = (Waiting){operator, precedence, at};
    parser->brackets += precedence == BRACKET;
    parser->readouts += operator.term.operation == OP_READOUT;
    return true;
}

/* Emits the operators that bind at least so tightly. */
static bool release(Parser *parser, Precedence least)
{
    while (parser->depth > 0 && parser->stack[parser->depth - 1].precedence >= least) {
        const Waiting *top = &parser->stack[--parser->depth];
        const Cursor at = cursor_at(parser, top->at);
        if (!emit(parser, &top->operator, & at))
            return false;
    }
    return true;
}

static bool expect_bracket(const Parser *parser, char bracket)
{
    Cursor *cursor = parser->cursor;
    cursor_skip_spaces(cursor);
    if (cursor_peek(cursor) == bracket)
        return true;
    report_error(cursor->report, cursor->spot, "expected '%c' but found %s", bracket,
                 cursor_quote(cursor).text);
    return false;
}

static bool is_at_number(const Cursor *cursor)
{
    return (cursor_peek(cursor) >= '0' && cursor_peek(cursor) <= '9') || cursor_peek(cursor) == '.';
}

static bool has_options(const Parser *parser)
{
    return parser->syntax.has_options && parser->brackets == 0;
}

/* Whether the number at the cursor is the first of several that share a unit, as in 1/60 s. The run
 * takes in only such operators as bind at least as tightly as what it follows. */
static bool starts_run(Parser *parser)
{
    const Waiting *top = parser->depth > 0 ? &parser->stack[parser->depth - 1] : NULL;
    const Operation before =
        top && top->precedence > COMPARISON ? top->operator.term.operation : OP_NUMBER;
    const char *signs = before == OP_NUMBER ? "+-*/^" : (before == OP_DIVIDE ? "^" : "*/^");
    Cursor ahead = *parser->cursor;
    if (before == OP_POWER || ahead.spot.at < parser->no_run_before)
        return false;
    size_t operators = 0;
    for (;; operators++) {
        for (char last = '0';
             is_at_number(&ahead) || (last == 'e' && cursor_peek(&ahead) == '-') ||
             (cursor_peek(&ahead) == 'e' && strchr("-0123456789", ahead.spot.at[1]));
             cursor_step(&ahead))
            last = cursor_peek(&ahead);
        cursor_skip_spaces(&ahead);
        if (cursor_peek(&ahead) == '\0' || !strchr(signs, cursor_peek(&ahead)))
            break;
        cursor_step(&ahead);
        cursor_accept(&ahead, '-');
        cursor_skip_spaces(&ahead);
        if (!is_at_number(&ahead))
            return false;
    }
    parser->no_run_before = ahead.spot.at;
    return operators > 0 && unit_read(&ahead, has_options(parser), &(Unit){.factor = 1});
}

static bool read_word_or_number(Parser *parser, Operand *operand)
{
    Cursor *cursor = parser->cursor;
    Cursor ahead = *cursor;
    *operand = (Operand){.is_call = false};
    if (is_at_number(cursor))
        return (!starts_run(parser) || hold(parser, *operand, RUN, cursor->spot.at)) &&
               number_read(cursor, !parser->syntax.ends_at_comma || parser->brackets > 0,
                           &operand->term.number);
    if (cursor_name(&ahead, false).length == 0)
        return number_refuse(cursor);
    report_needs_format(cursor->report, 2);
    return operand_read(cursor, live_now(parser), operand);
}

/* With the signs, brackets and functions that come before it. */
static bool read_operand(Parser *parser)
{
    Cursor *cursor = parser->cursor;
    for (size_t before = 0;; before++) {
        cursor_skip_spaces(cursor);
        const Cursor start = *cursor;
        const char next = cursor_peek(cursor);
        Operand operand = {.term.operation = OP_NEGATE};
        if (next == '+' || next == '-' || next == '(') {
            if (next == '(' || before > 0)
                report_needs_format(cursor->report, 2);
            cursor_step(cursor);
            if (next != '+' && !hold(parser, operand, next == '(' ? BRACKET : SIGN, start.spot.at))
                return false;
            continue;
        }
        if (!read_word_or_number(parser, &operand))
            return false;
        if (!operand.is_call)
            return emit_leaf(parser, &operand, &start);
        if (!expect_bracket(parser, '(') || !hold(parser, operand, CALL, start.spot.at))
            return false;
    }
}

bool parse_unit(Cursor *cursor, bool has_options, Unit *unit)
{
    Cursor start = *cursor;
    if (!unit_read(cursor, has_options, unit))
        return false;
    cursor_skip_spaces(&start);
    report_needs_format(cursor->report, 3);
    if (unit->needs_radians && !scene_is_in_radians(cursor->scene))
        report_error(cursor->report, start.spot, "%s needs the line 'angles radians'", unit->text);
    return true;
}

static bool is_in_run(const Parser *parser)
{
    size_t depth = parser->depth;
    while (depth > 0 && parser->stack[depth - 1].precedence > RUN)
        depth--;
    return depth > 0 && parser->stack[depth - 1].precedence == RUN;
}

static bool apply_unit(Parser *parser, Unit unit, bool is_angle)
{
    const bool closes_run = !is_angle && is_in_run(parser);
    if (!release(parser, closes_run ? COMPARISON : CALL))
        return false;
    parser->depth -= closes_run;
    parser->unit = unit;
    InferredDimension *kind = &parser->values[parser->value_count - 1].kind;
    *kind = is_angle ? *kind : kind_with_unit(*kind, &unit);
    kind->has_pi &= !is_angle;
    return unit.factor == 1 ||
           (append(parser->cursor, (Term){OP_NUMBER, .number = unit.factor}, parser->out) &&
            append(parser->cursor, (Term){.operation = OP_MULTIPLY}, parser->out));
}

/* Closing brackets, units, and signs for degrees. */
static bool read_endings(Parser *parser)
{
    Cursor *cursor = parser->cursor;
    const size_t errors_before = cursor->report->errors;
    for (bool takes_unit = true, is_sound = true; is_sound;) {
        Unit unit = {scene_is_in_radians(cursor->scene) ? PI / 180 : 1, .text = "\u00b0"};
        cursor_skip_spaces(cursor);
        if (strncmp(cursor->spot.at, DEGREE_SIGN, strlen(DEGREE_SIGN)) == 0) {
            report_needs_format(cursor->report, 2);
            cursor_step(cursor);
            is_sound = apply_unit(parser, unit, true);
        } else if (parser->brackets > 0 && cursor_peek(cursor) == ')') {
            cursor_step(cursor);
            is_sound = release(parser, COMPARISON);
            parser->depth -= is_sound;
            parser->brackets--;
            takes_unit = true;
        } else if (takes_unit &&
                   parser->out->terms[parser->out->count - 1].operation == OP_NUMBER &&
                   parse_unit(cursor, has_options(parser), &unit)) {
            is_sound = cursor->report->errors == errors_before && apply_unit(parser, unit, false);
            takes_unit = false;
        } else {
            return true;
        }
    }
    return false;
}

Operation parse_comparison(Cursor *cursor)
{
    static const struct {
        const char *sign;
        Operation operation;
    } SIGNS[] = {{"<=", OP_AT_MOST},  {"\u2264", OP_AT_MOST},  {"<", OP_LESS},
                 {">=", OP_AT_LEAST}, {"\u2265", OP_AT_LEAST}, {">", OP_GREATER}};
    cursor_skip_spaces(cursor);
    for (size_t i = 0; i < COUNT_OF(SIGNS); i++) {
        if (strncmp(cursor->spot.at, SIGNS[i].sign, strlen(SIGNS[i].sign)) == 0) {
            cursor->spot.at += strlen(SIGNS[i].sign);
            report_needs_format(cursor->report, 3);
            return SIGNS[i].operation;
        }
    }
    return OP_NUMBER;
}

/* Gives OP_NUMBER if the expression has ended. */
static Operation read_operator(const Parser *parser, Precedence *precedence)
{
    static const struct {
        char sign;
        Operation operation;
        Precedence precedence;
    } OPERATORS[] = {{'+', OP_ADD, SUM},
                     {'-', OP_SUBTRACT, SUM},
                     {'*', OP_MULTIPLY, PRODUCT},
                     {'/', OP_DIVIDE, PRODUCT},
                     {'^', OP_POWER, POWER}};
    for (size_t i = 0; i < COUNT_OF(OPERATORS); i++) {
        *precedence = OPERATORS[i].precedence;
        if (cursor_accept(parser->cursor, OPERATORS[i].sign))
            return OPERATORS[i].operation;
    }
    *precedence = COMPARISON;
    return parser->brackets > 0 ? parse_comparison(parser->cursor) : OP_NUMBER;
}

static bool finish(Parser *parser)
{
    if (parser->brackets > 0)
        return expect_bracket(parser, ')');
    if (!release(parser, COMPARISON) || parser->depth > 0)
        return parser->cursor->report->errors == 0 && number_refuse(parser->cursor);
    parser->out->kind = parser->values[0].kind;
    parser->out->unit = parser->unit;
    return true;
}

bool parse_terms(Cursor *cursor, Syntax syntax, Expression *expression)
{
    Waiting stack[EXPRESSION_MOST_NESTING];
    Value values[EXPRESSION_MOST_NESTING + 1];
    Parser parser = {cursor,          expression,       syntax,
                     .stack = stack,  .values = values, .no_run_before = cursor->spot.at,
                     .unit.factor = 1};
    for (size_t operators = 0; read_operand(&parser) && read_endings(&parser); operators++) {
        const char *at = cursor->spot.at;
        Precedence precedence = SUM;
        const Operation operation = read_operator(&parser, &precedence);
        if (operation == OP_NUMBER)
            return finish(&parser);
        if (operation != OP_DIVIDE || operators > 0) /* format 1 has only fractions */
            report_needs_format(cursor->report, 2);
        if (!release(&parser,
                     precedence == POWER ? CALL : precedence) || /* powers group to the right */
            !hold(&parser, (Operand){.term.operation = operation}, precedence, at))
            break;
    }
    return false;
}
