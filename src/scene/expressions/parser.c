/* Dijkstra's shunting yard: an operator waits on a stack until one of lower precedence comes. What
 * is constant is worked out at once, so that an error can point at its operator. */
#include "scene/expressions/parser.h"

#include "scene/text/numbers.h"
#include "scene/expressions/operands.h"

#include <string.h>

typedef enum { BRACKET, SUM, PRODUCT, SIGN, POWER, CALL } Precedence;

typedef struct {
    Term term;
    Precedence precedence;
    const char *at;
} Waiting;

typedef struct {
    Cursor *cursor;
    Expression *out;
    bool takes_quantities;
    bool comma_is_decimal; /* outside any brackets; inside them it always is */
    size_t brackets, depth;
    Waiting *stack;
} Parser;

static Spot spot_at(const Parser *parser, const char *at)
{
    Spot spot = parser->cursor->spot;
    spot.at = at;
    return spot;
}

static bool emit(Parser *parser, Term term, const char *at)
{
    Expression *out = parser->out;
    Report *report = parser->cursor->report;
    const size_t operands = term_operands(&term);
    bool is_constant = operands > 0 && operands <= out->count;
    for (size_t i = 1; i <= operands && is_constant; i++)
        is_constant = out->terms[out->count - i].operation == OP_NUMBER;
    const Term *last = &out->terms[out->count > 0 ? out->count - 1 : 0];
    if (term.operation == OP_DIVIDE && out->count > 0 && last->operation == OP_NUMBER &&
        last->number == 0) {
        report_error(report, spot_at(parser, at), "this divides by zero");
        return false;
    }
    if (is_constant) {
        out->count -= operands;
        term = (Term){OP_NUMBER,
                      .number = term_apply(&term, out->terms[out->count].number, last->number)};
        if (!isfinite(term.number)) {
            report_error(report, spot_at(parser, at), "this has no finite value");
            return false;
        }
    }
    if (out->count == EXPRESSION_MOST_TERMS) {
        report_error(report, spot_at(parser, at),
                     "this passes the limit of %d terms in an expression", EXPRESSION_MOST_TERMS);
        return false;
    }
    out->terms[out->count++] = term;
    return true;
}

static bool hold(Parser *parser, Term term, Precedence precedence, const char *at)
{
    if (parser->depth == EXPRESSION_MOST_NESTING) {
        report_error(parser->cursor->report, spot_at(parser, at),
                     "this passes the limit of %d on nesting in an expression",
                     EXPRESSION_MOST_NESTING);
        return false;
    }
    parser->stack[parser->depth++] = (Waiting){term, precedence, at};
    parser->brackets += precedence == BRACKET;
    return true;
}

/* Emits the operators that bind at least so tightly. */
static bool release(Parser *parser, Precedence least)
{
    while (parser->depth > 0 && parser->stack[parser->depth - 1].precedence >= least) {
        const Waiting *top = &parser->stack[--parser->depth];
        if (!emit(parser, top->term, top->at))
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

static bool read_term(Parser *parser, Term *term)
{
    Cursor *cursor = parser->cursor;
    Cursor ahead = *cursor;
    *term = (Term){OP_NUMBER, .number = 0};
    if ((cursor_peek(cursor) >= '0' && cursor_peek(cursor) <= '9') || cursor_peek(cursor) == '.')
        return number_read(cursor, parser->comma_is_decimal || parser->brackets > 0, &term->number);
    if (cursor_name(&ahead, false).length == 0)
        return number_refuse(cursor);
    report_needs_format(cursor->report, 2);
    return operand_read(cursor, parser->takes_quantities, term);
}

/* With the signs, brackets and functions that come before it. */
static bool read_operand(Parser *parser)
{
    Cursor *cursor = parser->cursor;
    for (size_t before = 0;; before++) {
        cursor_skip_spaces(cursor);
        const char *at = cursor->spot.at;
        const char next = cursor_peek(cursor);
        Term term = {OP_NEGATE, .number = 0};
        if (next == '+' || next == '-' || next == '(') {
            if (next == '(' || before > 0)
                report_needs_format(cursor->report, 2);
            cursor_step(cursor);
            if (next != '+' && !hold(parser, term, next == '(' ? BRACKET : SIGN, at))
                return false;
        } else if (!read_term(parser, &term)) {
            return false;
        } else if (term.operation != OP_FUNCTION) {
            return emit(parser, term, at);
        } else {
            if (!expect_bracket(parser, '(') || !hold(parser, term, CALL, at))
                return false;
        }
    }
}

/* Closing brackets, and signs for degrees. */
static bool read_endings(Parser *parser)
{
    Cursor *cursor = parser->cursor;
    for (;;) {
        cursor_skip_spaces(cursor);
        if (strncmp(cursor->spot.at, "°", strlen("°")) == 0) {
            report_needs_format(cursor->report, 2);
        } else if (parser->brackets > 0 && cursor_peek(cursor) == ')') {
            if (!release(parser, SUM))
                return false;
            parser->depth--;
            parser->brackets--;
        } else {
            return true;
        }
        cursor_step(cursor);
    }
}

/* Appends to `out`. */
static bool parse(Cursor *cursor, bool takes_quantities, bool comma_is_decimal, Expression *out)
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
    Waiting stack[EXPRESSION_MOST_NESTING];
    Parser parser = {cursor, out, takes_quantities, comma_is_decimal, .stack = stack};
    for (size_t operators = 0; read_operand(&parser) && read_endings(&parser); operators++) {
        const char next = cursor_peek(cursor);
        size_t i = 0;
        while (i < COUNT_OF(OPERATORS) && OPERATORS[i].sign != next)
            i++;
        if (i == COUNT_OF(OPERATORS))
            return parser.brackets > 0 ? expect_bracket(&parser, ')') : release(&parser, SUM);
        if (next != '/' || operators > 0) /* it has only fractions */
            report_needs_format(cursor->report, 2);
        const Precedence precedence = OPERATORS[i].precedence;
        if (!release(&parser,
                     precedence == POWER ? CALL : precedence) || /* powers group to the right */
            !hold(&parser, (Term){.operation = OPERATORS[i].operation}, precedence,
                  cursor->spot.at))
            break;
        cursor_step(cursor);
    }
    return false;
}

bool parse_expression(Cursor *cursor, Expression *expression)
{
    expression->count = 0;
    return parse(cursor, true, true, expression);
}

bool parse_condition(Cursor *cursor, Expression *difference)
{
    if (!parse_expression(cursor, difference))
        return false;
    if (!cursor_accept(cursor, '=')) {
        report_error(cursor->report, cursor->spot,
                     "expected '=' but found %s; a condition is written like A.vy = 0",
                     cursor_quote(cursor).text);
        return false;
    }
    cursor_accept(cursor, '=');
    return parse(cursor, true, true, difference) &&
           emit(&(Parser){.cursor = cursor, .out = difference}, (Term){.operation = OP_SUBTRACT},
                cursor->spot.at);
}

bool parse_constant(Cursor *cursor, bool comma_is_decimal, double *value)
{
    cursor_skip_spaces(cursor);
    const Cursor start = *cursor;
    Expression expression;
    expression.count = 0;
    expression.terms[0].number = 0;
    if (!parse(cursor, false, comma_is_decimal, &expression))
        return false;
    *value = expression.terms[0].number;
    return number_check(&start, *value);
}
