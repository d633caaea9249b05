/* Dijkstra's shunting yard: an operator waits on a stack until one of lower precedence comes. What
 * is constant is worked out at once, so that an error can point at its operator. A point is
 * compiled as two expressions, one for x and one for y, so nothing later knows of points. */
#include "scene/expressions/parser.h"

#include "scene/expressions/kinds.h"
#include "scene/expressions/operands.h"
#include "scene/text/cursor.h"

#include <string.h>

/* A RUN of literal numbers is in brackets of its own, which its unit closes. A CHAIN multiplies the
 * two comparisons of 2 < t < 3. */
typedef enum { BRACKET, RUN, CHAIN, COMPARISON, SUM, PRODUCT, SIGN, POWER, CALL } Precedence;

typedef struct {
    Operand call; /* or just the term of an operator */
    const char *at;
    Precedence precedence;
    char separator;    /* of a bracket that holds a point; otherwise 0 */
    bool has_x;        /* that separator has been passed */
    bool wants_number; /* in a bracket within this one, so that 0,5 is a half */
} Waiting;

/* A value that has been compiled, and has yet to be used. */
typedef struct {
    InferredDimension kind;
    Range parts[2]; /* of the terms; a number has the same for both */
    bool is_point;
} Compiled;

enum { MOST_TERMS = 4 * EXPRESSION_MOST_TERMS };

typedef struct {
    Cursor *cursor;
    Purpose purpose;
    Term *terms;
    size_t count;
    Waiting *stack;
    size_t depth;
    size_t readouts; /* that are open */
    Compiled *values;
    size_t value_count;
    const char *literal; /* where the last operand starts, if it is written in digits */
    const char *no_run_before;
    Unit unit; /* the last that was typed */
} Parser;

static bool refuse_length(const Cursor *at)
{
    report_error(at->report, at->spot, "this passes the limit of %d terms in an expression",
                 EXPRESSION_MOST_TERMS);
    return false;
}

static bool push_term(const Cursor *at, Term *terms, size_t *count, size_t most, Term term)
{
    const char *fault = *count < most ? terms_push(terms, count, term) : NULL;
    if (fault)
        report_error(at->report, at->spot, "%s", fault);
    return !fault && (*count < most || refuse_length(at));
}

bool expression_append(const Cursor *at, const Term *terms, size_t count, Expression *expression)
{
    for (size_t i = 0; i < count; i++)
        if (!push_term(at, expression->terms, &expression->count, EXPRESSION_MOST_TERMS, terms[i]))
            return false;
    return true;
}

static bool push(Parser *parser, const Cursor *at, Term term)
{
    return push_term(at, parser->terms, &parser->count, MOST_TERMS, term);
}

static bool push_all(Parser *parser, const Cursor *at, const Term *terms, Range range)
{
    for (size_t i = range.first; i < range.first + range.count; i++)
        if (!push(parser, at, terms[i]))
            return false;
    return true;
}

static Compiled *top_value(const Parser *parser)
{
    return &parser->values[parser->value_count - 1];
}

/* The terms from `first` on are this part of a value. */
static void end_part(const Parser *parser, Compiled *value, size_t part, size_t first)
{
    value->parts[1] = value->parts[part] = (Range){first, parser->count - first};
}

static Argument argument_of(const Parser *parser, const Compiled *value)
{
    Term *first = &parser->terms[value->parts[0].first];
    const Term *last = &parser->terms[value->parts[1].first + value->parts[1].count - 1];
    const bool is_constant =
        last - first == value->is_point && first->kind == TERM_NUMBER && last->kind == TERM_NUMBER;
    return (Argument){value->kind, is_constant ? first : NULL};
}

static bool emit_leaf(Parser *parser, Operand operand, const Cursor *at)
{
    Compiled *value = &parser->values[parser->value_count++];
    *value = (Compiled){operand.kind, .is_point = operand.type == OPERAND_POINT};
    for (size_t part = 0; part <= value->is_point; part++, operand.term.quantity++) {
        const size_t first = parser->count;
        Term term = operand.term;
        if (!readouts_expand(at, &term) || !push(parser, at, term))
            return false;
        end_part(parser, value, part, first);
    }
    return true;
}

/* What is wrong with using points in this operation, or NULL. */
static const char *misuse_of_points(CaromOperation operation, bool left, bool right)
{
    if (operation == CAROM_OP_ADD || operation == CAROM_OP_SUBTRACT)
        return left == right ? NULL
                             : "one side of this is a point and the other is a number; a point "
                               "adds only to another, like (1, 2) + (3, 0)";
    if (operation == CAROM_OP_MULTIPLY)
        return left && right
                   ? "both sides of this are points; a point is multiplied only by a number"
                   : NULL;
    if (operation == CAROM_OP_DIVIDE)
        return right ? "this divides by a point, where a number is wanted" : NULL;
    return operation == CAROM_OP_NEGATE || operation == CAROM_OP_ABS
               ? NULL
               : "this takes a number, but is given a point; abs() gives a point's length";
}

/* The last one or two values give way to the result. For each part, that is `before`, the part of
 * each value, and `after`. */
static bool emit_by_parts(Parser *parser, const Cursor *at, size_t operands, const Term after[2][2])
{
    Term old[MOST_TERMS];
    const Compiled right = *top_value(parser);
    parser->value_count -= operands - 1;
    Compiled *result = top_value(parser);
    const Compiled left = *result;
    memcpy(old, parser->terms, parser->count * sizeof *old);
    parser->count = left.parts[0].first;
    result->is_point = true;
    for (size_t part = 0; part < 2; part++) {
        const size_t first = parser->count;
        if (!push_all(parser, at, old, left.parts[part]) ||
            (operands == 2 && !push_all(parser, at, old, right.parts[part])) ||
            !push_all(parser, at, after[part], (Range){0, after[part][1].operation ? 2 : 1}))
            return false;
        parser->terms[first].number += 0.0; /* no negative zero */
        end_part(parser, result, part, first);
    }
    return true;
}

static bool emit_length(Parser *parser, const Cursor *at)
{
    const Term square = term_operation(CAROM_OP_POWER);
    if (!emit_by_parts(parser, at, 1,
                       (const Term[2][2]){{term_number(2), square}, {term_number(2), square}}) ||
        !push(parser, at, term_operation(CAROM_OP_ADD)) ||
        !push(parser, at, term_operation(CAROM_OP_SQRT)))
        return false;
    top_value(parser)->is_point = false;
    end_part(parser, top_value(parser), 0, top_value(parser)->parts[0].first);
    return true;
}

static bool emit_operation(Parser *parser, CaromOperation operation, const Cursor *at)
{
    const size_t operands = operation_arity(operation);
    const Compiled *right = top_value(parser);
    Compiled *left = top_value(parser) + 1 - operands;
    const bool has_point = left->is_point || right->is_point;
    const char *misuse =
        has_point ? misuse_of_points(operation, left->is_point, right->is_point) : NULL;
    if (misuse)
        report_error(at->report, at->spot, "%s", misuse);
    if (misuse || !kind_operate(at, operation, argument_of(parser, left),
                                argument_of(parser, right), &left->kind))
        return false;
    const Term term = term_operation(operation);
    if (has_point)
        return operation == CAROM_OP_ABS
                   ? emit_length(parser, at)
                   : emit_by_parts(parser, at, operands, (const Term[2][2]){{term}, {term}});
    parser->value_count -= operands - 1;
    if (!push(parser, at, term))
        return false;
    end_part(parser, left, 0, left->parts[0].first);
    return true;
}

/* The last two values are the size and the angle. */
static bool emit_polar(Parser *parser, const Cursor *at)
{
    const Term cosine = term_operation(operand_in_unit(at->scene, CAROM_OP_COS));
    const Term sine = term_operation(operand_in_unit(at->scene, CAROM_OP_SIN));
    const Term times = term_operation(CAROM_OP_MULTIPLY);
    Compiled *angle = top_value(parser);
    if (kinds_clash(angle->kind, kind_of_unit("deg"))) {
        report_error(at->report, at->spot,
                     "polar takes a size and then an angle, but this angle is %s",
                     dimension_name(angle->kind.dimension).text);
        return false;
    }
    kind_operate(at, sine.operation, argument_of(parser, angle), argument_of(parser, angle),
                 &angle->kind);
    angle[-1].kind.needs_radians |= angle->kind.needs_radians;
    return emit_by_parts(parser, at, 2, (const Term[2][2]){{cosine, times}, {sine, times}});
}

static bool emit_readout(Parser *parser, Summary summary, const Cursor *at)
{
    Compiled *value = top_value(parser);
    const Range terms = value->parts[0];
    Term readout;
    parser->readouts--;
    if (value->is_point) {
        report_error(
            at->report, at->spot,
            "%s follows one number over the run, like %s(A.y), but is given a point or two numbers",
            SUMMARY_NAMES[summary], SUMMARY_NAMES[summary]);
        return false;
    }
    if (terms.count >= EXPRESSION_MOST_TERMS)
        return refuse_length(at);
    if (!readouts_add(at, summary, &parser->terms[terms.first], terms.count, &readout))
        return false;
    parser->count = terms.first;
    parser->value_count--;
    return emit_leaf(
        parser, (Operand){OPERAND_NUMBER, readout, .kind = readouts_kind(summary, value->kind)},
        at);
}

/* Emits the operators that bind at least so tightly. */
static bool release(Parser *parser, Precedence least)
{
    while (parser->depth > 0 && parser->stack[parser->depth - 1].precedence >= least) {
        const Waiting *top = &parser->stack[--parser->depth];
        const Cursor at = cursor_at(*parser->cursor, top->at);
        if (!(top->call.type == OPERAND_READOUT ? emit_readout(parser, top->call.summary, &at)
              : top->call.type == OPERAND_POLAR
                  ? emit_polar(parser, &at)
                  : emit_operation(parser, top->call.term.operation, &at)))
            return false;
    }
    return true;
}

static bool hold(Parser *parser, Waiting waiting)
{
    if (parser->depth == EXPRESSION_MOST_NESTING) {
        report_error(parser->cursor->report, cursor_at(*parser->cursor, waiting.at).spot,
                     "this passes the limit of %d on nesting in an expression",
                     EXPRESSION_MOST_NESTING);
        return false;
    }
    parser->stack[parser->depth++] = waiting;
    parser->readouts += waiting.call.type == OPERAND_READOUT;
    return true;
}

static bool hold_operator(Parser *parser, CaromOperation operation, Precedence precedence,
                          const char *at)
{
    return hold(parser,
                (Waiting){{.term = term_operation(operation)}, .precedence = precedence, .at = at});
}

/* The innermost that is open, or NULL. */
static Waiting *open_bracket(const Parser *parser)
{
    for (size_t depth = parser->depth; depth-- > 0;)
        if (parser->stack[depth].precedence == BRACKET)
            return &parser->stack[depth];
    return NULL;
}

/* The operator that the last value is the right side of, leaving out signs; or else BRACKET. */
static Precedence context_of_value(const Parser *parser)
{
    size_t depth = parser->depth;
    while (depth > 0 && parser->stack[depth - 1].precedence == SIGN)
        depth--;
    return depth > 0 ? parser->stack[depth - 1].precedence : BRACKET;
}

/* Looks through a bracket for what parts x from y. A comma between digits is a decimal mark where
 * only a number will do. Returns how many commas are left over. */
static size_t find_separator(Cursor ahead, bool wants_number, char *separator)
{
    size_t commas = 0;
    char last = '(';
    for (long depth = 0; depth >= 0;) {
        const char next = cursor_peek(&ahead);
        if (next == '\0' || next == '#' || (next == '=' && !strchr("<>", last)))
            break;
        cursor_step(&ahead);
        depth += (next == '(' || next == '[') - (next == ')' || next == ']');
        if (depth == 0 && next == ';') {
            *separator = ';';
            return 0;
        }
        commas += depth == 0 && next == ',';
        wants_number &=
            depth != 0 || next != ',' || (last >= '0' && last <= '9' && cursor_is_at_digit(&ahead));
        last = next;
    }
    *separator = commas > 0 && !wants_number ? ',' : 0;
    return *separator ? commas - 1 : 0;
}

/* `call` is what the bracket belongs to, or NULL. */
static bool read_opening(Parser *parser, const Operand *call)
{
    Cursor *cursor = parser->cursor;
    const Waiting *outer = open_bracket(parser);
    const Spot start = cursor->spot;
    Waiting bracket = {.precedence = BRACKET, .at = start.at};
    bracket.wants_number = call ? call->type != OPERAND_POLAR
                                : (outer ? outer->wants_number : !parser->purpose.is_point);
    cursor_step(cursor);
    const size_t spare = find_separator(*cursor, bracket.wants_number, &bracket.separator);
    if (spare > 0) {
        report_error(cursor->report, start,
                     "this point is ambiguous: it has %zu commas; the scene is flat, so write two "
                     "numbers, like (0.5, 1.5) or (0,5; 1,5)",
                     spare + 1);
        return false;
    }
    if (call && call->type == OPERAND_POLAR && !bracket.separator) {
        report_error(cursor->report, start, "polar takes a size and an angle, like polar(20, 30)");
        return false;
    }
    bracket.wants_number &= !call || call->term.operation != CAROM_OP_ABS;
    bracket.wants_number |= bracket.separator != 0;
    return hold(parser, bracket);
}

static bool refuse_point_in_point(const Parser *parser, const Waiting *bracket)
{
    report_error(parser->cursor->report, cursor_at(*parser->cursor, bracket->at).spot,
                 "these brackets take two numbers, but one is a point");
    return false;
}

static bool read_closing(Parser *parser)
{
    if (!release(parser, CHAIN))
        return false;
    const Waiting *bracket = &parser->stack[--parser->depth];
    const Compiled *y = top_value(parser);
    cursor_step(parser->cursor);
    parser->literal = NULL;
    if (!bracket->has_x)
        return release(parser, CALL);
    Compiled *x = top_value(parser) - 1;
    if (x->is_point || y->is_point)
        return refuse_point_in_point(parser, bracket);
    if (parser->depth > 0 && bracket[-1].call.type == OPERAND_POLAR)
        return release(parser, CALL);
    const Cursor at = cursor_at(*parser->cursor, bracket->at);
    if (kinds_clash(x->kind, y->kind)) {
        report_error(at.report, at.spot, "the x of this point is %s, but its y is %s",
                     dimension_name(x->kind.dimension).text,
                     dimension_name(y->kind.dimension).text);
        return false;
    }
    kind_operate(&at, CAROM_OP_ADD, (Argument){.kind = x->kind}, (Argument){.kind = y->kind},
                 &x->kind);
    x->parts[1] = y->parts[0];
    x->is_point = true;
    parser->value_count--;
    return release(parser, CALL);
}

static bool is_at_number(const Cursor *cursor)
{
    return cursor_is_at_digit(cursor) || cursor_peek(cursor) == '.';
}

static bool has_options(const Parser *parser)
{
    return parser->purpose.sequel != THEN_RELATION && !open_bracket(parser);
}

static bool is_angle(const Unit *unit)
{
    return unit->dimension.halves[DEGREE] == 2 && dimension_is_pure(unit->dimension);
}

/* Whether the number at the cursor is the first of several that share a unit, as in 1/60 s. The run
 * takes in only such operators as bind at least as tightly as what it follows. */
static bool starts_run(Parser *parser)
{
    const Waiting *top = parser->depth > 0 ? &parser->stack[parser->depth - 1] : NULL;
    const CaromOperation before =
        top && top->precedence > COMPARISON ? top->call.term.operation : CAROM_OP_NUMBER;
    const char *signs =
        before == CAROM_OP_NUMBER ? "+-*/^" : (before == CAROM_OP_DIVIDE ? "^" : "*/^");
    Cursor ahead = *parser->cursor;
    if (before == CAROM_OP_POWER || ahead.spot.at < parser->no_run_before)
        return false;
    size_t operators = 0;
    for (;; operators++) {
        for (char last = '0';
             is_at_number(&ahead) || (last == 'e' && strchr("+-", *ahead.spot.at)) ||
             (cursor_peek(&ahead) == 'e' && ahead.spot.at[1] &&
              strchr("+-0123456789", ahead.spot.at[1]));
             cursor_step(&ahead))
            last = cursor_peek(&ahead);
        cursor_accept_raised(&ahead, &(int){0});
        cursor_skip_spaces(&ahead);
        if (cursor_peek(&ahead) == '\0' || !strchr(signs, cursor_peek(&ahead)))
            break;
        cursor_step(&ahead);
        cursor_accept(&ahead, '-');
        cursor_skip_spaces(&ahead);
        if (!is_at_number(&ahead))
            return false;
    }
    Unit unit;
    parser->no_run_before = ahead.spot.at;
    return operators > 0 && (parser->purpose.sequel != THEN_NAMES || open_bracket(parser)) &&
           unit_read(&ahead, has_options(parser), &unit) && !is_angle(&unit);
}

static unsigned live_now(const Parser *parser)
{
    return parser->readouts > 0 ? LIVE_ALL : parser->purpose.live;
}

/* Among the ends of a link or the points of a mark, whether a name comes next by itself. */
static bool is_at_name(const Parser *parser)
{
    Cursor ahead = *parser->cursor;
    Span name;
    if (parser->purpose.sequel != THEN_NAMES || open_bracket(parser))
        return false;
    const bool is_object = operand_find_name(&ahead, &name);
    if (cursor_peek(&ahead) == '.')
        return false;
    if (!is_object)
        return !operand_is_known(ahead.scene, name, 0) && cursor_peek(&ahead) != '(' &&
               strcmp(span_word(name).text, "polar") != 0;
    return context_of_value(parser) < PRODUCT && !cursor_accept(&ahead, '*') &&
           !cursor_accept(&ahead, '/');
}

static bool read_leaf(Parser *parser, Operand *operand)
{
    static const struct {
        const char *sign;
        double value;
    } FRACTIONS[] = {{"½", 0.5}, {"⅓", 1.0 / 3}, {"⅔", 2.0 / 3}, {"¼", 0.25}, {"¾", 0.75}};
    Cursor *cursor = parser->cursor;
    Cursor ahead = *cursor;
    const Waiting *bracket = open_bracket(parser);
    *operand = (Operand){.type = OPERAND_NUMBER};
    if (is_at_number(cursor)) {
        const bool is_run = starts_run(parser);
        parser->literal = cursor->spot.at;
        return (!is_run || hold(parser, (Waiting){.precedence = RUN, .at = cursor->spot.at})) &&
               number_read(cursor, !bracket || bracket->separator != ',', &operand->term.number);
    }
    parser->literal = NULL;
    for (size_t i = 0; i < COUNT_OF(FRACTIONS); i++) {
        operand->term.number = FRACTIONS[i].value;
        if (cursor_accept_text(cursor, FRACTIONS[i].sign))
            return true;
    }
    if (cursor_peek(cursor) == '[')
        return operand_read_column(cursor, live_now(parser), operand);
    if (cursor_name(&ahead, false).length > 0)
        return is_at_name(parser) ? operand_read_place(cursor, operand)
                                  : operand_read(cursor, live_now(parser), operand);
    if (cursor_peek(cursor) != '|')
        return number_refuse(cursor);
    report_error(cursor->report, cursor->spot, "a size is written like abs(x), and not with bars");
    return false;
}

/* With the signs, brackets and functions that come before it. */
static bool read_operand(Parser *parser)
{
    Cursor *cursor = parser->cursor;
    for (bool is_sound = true; is_sound;) {
        cursor_skip_spaces(cursor);
        const Cursor start = *cursor;
        Operand operand;
        if (cursor_peek(cursor) == '(') {
            is_sound = read_opening(parser, NULL);
        } else if (cursor_accept(cursor, '-')) {
            is_sound = hold_operator(parser, CAROM_OP_NEGATE, SIGN, start.spot.at);
        } else if (cursor_accept_text(cursor, "√")) {
            is_sound = hold_operator(parser, CAROM_OP_SQRT, CALL, start.spot.at);
        } else if (!cursor_accept(cursor, '+')) {
            if (!read_leaf(parser, &operand))
                return false;
            if (operand.type < OPERAND_FUNCTION)
                return emit_leaf(parser, operand, &start);
            cursor_skip_spaces(cursor);
            if (cursor_peek(cursor) != '(')
                report_error(cursor->report, cursor->spot,
                             "expected '(' but found %s; a function is written like sin(30), "
                             "its square like sin(30)^2, and its inverse like asin(0.5)",
                             cursor_quote(cursor).text);
            is_sound = cursor_peek(cursor) == '(' &&
                       hold(parser, (Waiting){operand, .precedence = CALL, .at = start.spot.at}) &&
                       read_opening(parser, &operand);
        }
    }
    return false;
}

static bool emit_constant(Parser *parser, double number, CaromOperation operation)
{
    return emit_leaf(parser, (Operand){.term = term_number(number)}, parser->cursor) &&
           emit_operation(parser, operation, parser->cursor);
}

static const Waiting *open_run(const Parser *parser)
{
    size_t depth = parser->depth;
    while (depth > 0 && parser->stack[depth - 1].precedence > RUN)
        depth--;
    return depth > 0 && parser->stack[depth - 1].precedence == RUN ? &parser->stack[depth - 1]
                                                                   : NULL;
}

/* The cursor is just past the unit, and `before` just past what it follows. */
static bool apply_unit(Parser *parser, const char *before, Unit unit)
{
    const Waiting *run = is_angle(&unit) ? NULL : open_run(parser);
    const char *literal = run ? run->at : parser->literal;
    if (!release(parser, run ? CHAIN : (unit.offset != 0 ? SIGN : CALL)))
        return false;
    parser->depth -= run != NULL;
    const Precedence context = context_of_value(parser);
    const Waiting *bracket = open_bracket(parser);
    const UnitUse use = {literal,
                         before,
                         &unit,
                         parser->purpose.unit,
                         live_now(parser),
                         .is_run = run != NULL,
                         .in_sum = context >= CHAIN && context <= SUM,
                         .in_product = context > SUM,
                         .in_brackets = bracket && !bracket->separator};
    if (!top_value(parser)->is_point && !unit_is_clear(parser->cursor, &use))
        return false;
    InferredDimension kind = top_value(parser)->kind;
    kind.has_pi &= !is_angle(&unit);
    unit.factor = unit_size(&unit, parser->cursor->scene);
    if ((unit.factor != 1 && !emit_constant(parser, unit.factor, CAROM_OP_MULTIPLY)) ||
        (unit.offset != 0 && !emit_constant(parser, unit.offset, CAROM_OP_ADD)))
        return false;
    top_value(parser)->kind =
        is_angle(&unit) ? kind : kind_with_unit(kind, &unit, parser->cursor->scene);
    parser->unit = unit;
    parser->literal = NULL;
    return true;
}

/* A degree sign may follow anything, and another unit only a constant or a point. */
static bool read_unit(const Parser *parser, Unit *unit)
{
    Cursor after = *parser->cursor;
    const Compiled *value = top_value(parser);
    if ((parser->purpose.sequel == THEN_NAMES && !open_bracket(parser)) ||
        !unit_read(&after, has_options(parser), unit) ||
        !(is_angle(unit) || value->is_point || argument_of(parser, value).constant))
        return false;
    *parser->cursor = after;
    return true;
}

/* Closing brackets, raised powers and units. */
static bool read_endings(Parser *parser)
{
    Cursor *cursor = parser->cursor;
    for (bool takes_unit = true, is_sound = true; is_sound;) {
        const char *before = cursor->spot.at;
        const Waiting *bracket = open_bracket(parser);
        Cursor ahead = *cursor;
        Unit unit;
        int power = 1;
        if (cursor_accept_raised(cursor, &power)) {
            is_sound = release(parser, CALL) && emit_constant(parser, power, CAROM_OP_POWER);
        } else if (bracket && bracket->has_x == (bracket->separator != 0) &&
                   cursor_accept(&ahead, ')')) {
            cursor_skip_spaces(cursor);
            is_sound = read_closing(parser);
            takes_unit = true;
        } else if (takes_unit && read_unit(parser, &unit)) {
            is_sound = apply_unit(parser, before, unit);
            takes_unit = false;
        } else {
            return true;
        }
    }
    return false;
}

CaromOperation parse_comparison(Cursor *cursor)
{
    cursor_skip_spaces(cursor);
    if (cursor_accept_text(cursor, "≤"))
        return CAROM_OP_AT_MOST;
    if (cursor_accept_text(cursor, "≥"))
        return CAROM_OP_AT_LEAST;
    const bool is_less = cursor_accept(cursor, '<');
    if (!is_less && !cursor_accept(cursor, '>'))
        return CAROM_OP_NUMBER;
    if (!cursor_accept(cursor, '='))
        return is_less ? CAROM_OP_LESS : CAROM_OP_GREATER;
    return is_less ? CAROM_OP_AT_MOST : CAROM_OP_AT_LEAST;
}

/* The middle of 2 < t < 3 is the right side of one comparison, and the left side of the next. */
static bool start_comparison(Parser *parser, const char *at)
{
    if (!release(parser, SUM))
        return false;
    if (parser->stack[parser->depth - 1].precedence != COMPARISON)
        return true;
    Term terms[MOST_TERMS];
    const Compiled middle = *top_value(parser);
    memcpy(terms, parser->terms, parser->count * sizeof *terms);
    if (!release(parser, CHAIN) || !hold_operator(parser, CAROM_OP_MULTIPLY, CHAIN, at))
        return false;
    const size_t first = parser->count;
    parser->values[parser->value_count++] = middle;
    if (!push_all(parser, parser->cursor, terms, middle.parts[0]))
        return false;
    end_part(parser, top_value(parser), 0, first);
    return true;
}

typedef enum { GOES_ON, HAS_ENDED, HAS_FAILED } Progress;

static Progress read_operator(Parser *parser)
{
    static const struct {
        char sign;
        CaromOperation operation;
        Precedence precedence;
    } OPERATORS[] = {{'+', CAROM_OP_ADD, SUM},
                     {'-', CAROM_OP_SUBTRACT, SUM},
                     {'*', CAROM_OP_MULTIPLY, PRODUCT},
                     {'/', CAROM_OP_DIVIDE, PRODUCT},
                     {'^', CAROM_OP_POWER, POWER}};
    Cursor *cursor = parser->cursor;
    Cursor ahead = *cursor;
    Waiting *bracket = open_bracket(parser);
    cursor_skip_spaces(&ahead);
    const char *at = ahead.spot.at;
    for (size_t i = 0; i < COUNT_OF(OPERATORS); i++) {
        const Precedence precedence = OPERATORS[i].precedence;
        if (!cursor_accept(&ahead, OPERATORS[i].sign))
            continue;
        *cursor = ahead;
        return release(parser,
                       precedence == POWER ? CALL : precedence) && /* powers group to the right */
                       hold_operator(parser, OPERATORS[i].operation, precedence, at)
                   ? GOES_ON
                   : HAS_FAILED;
    }
    if (bracket && bracket->separator && !bracket->has_x &&
        cursor_accept(&ahead, bracket->separator)) {
        *cursor = ahead;
        bracket->has_x = true;
        return release(parser, CHAIN) ? GOES_ON : HAS_FAILED;
    }
    const CaromOperation comparison = bracket ? parse_comparison(&ahead) : CAROM_OP_NUMBER;
    if (comparison == CAROM_OP_NUMBER)
        return HAS_ENDED;
    *cursor = ahead;
    return start_comparison(parser, at) && hold_operator(parser, comparison, COMPARISON, at)
               ? GOES_ON
               : HAS_FAILED;
}

static bool is_connective(Span word)
{
    static const char *const WORDS[] = {"and", "or",      "then", "in",
                                        "as",  "against", "when", "until"};
    for (size_t i = 0; i < COUNT_OF(WORDS); i++)
        if (strcmp(span_word(word).text, WORDS[i]) == 0)
            return true;
    return false;
}

/* Reports what stands where an operator should, unless the expression may end there. */
static bool check_ending(const Parser *parser)
{
    const Waiting *bracket = open_bracket(parser);
    const Sequel sequel = parser->purpose.sequel;
    Cursor next = *parser->cursor;
    const bool is_joined = parser->literal && cursor_peek(&next) != ' ';
    cursor_skip_spaces(&next);
    Cursor end = next;
    const Span word = cursor_is_at_digit(&next) ? span_of("") : cursor_name(&end, false);
    const bool is_free =
        bracket || (is_joined && word.length > 0) ||
        ((sequel == THEN_OPTIONS || sequel == THEN_RELATION) && !is_connective(word) &&
         !cursor_is_at_option(next) && !top_value(parser)->is_point);
    if (!is_free)
        return true;
    if (cursor_peek(&next) == '(' ||
        (word.length > 0 && (cursor_peek(&end) == '(' || cursor_peek(&end) == '.' ||
                             operand_is_known(next.scene, word, live_now(parser)))))
        report_error(next.report, next.spot,
                     "expected an operator, but found %s; always write * for a product, like 2*x",
                     cursor_quote(&next).text);
    else if (word.length > 0 && parser->literal)
        unit_refuse(&next, word);
    else if (bracket && bracket->has_x == (bracket->separator != 0) &&
             (bracket->wants_number && !bracket->separator))
        report_error(next.report, next.spot, "expected ')' but found %s", cursor_quote(&next).text);
    else if (bracket)
        report_error(next.report, next.spot,
                     "expected '%c' but found %s; a point is written like (1.5, -2)",
                     bracket->has_x ? ')' : (bracket->separator ? bracket->separator : ','),
                     cursor_quote(&next).text);
    else
        return true;
    return false;
}

static bool finish(Parser *parser, const Cursor *start, Expression *parts)
{
    if (!check_ending(parser) || !release(parser, CHAIN))
        return false;
    if (parser->depth > 0)
        return number_refuse(start);
    const Compiled *value = top_value(parser);
    const Line typed = span_text(span_trimmed(start->spot.at, parser->cursor->spot.at));
    if (value->is_point != parser->purpose.is_point) {
        report_error(start->report, start->spot,
                     value->is_point
                         ? "%s is a number, but %s is a point; abs() gives a point's length"
                         : "%s is a point, which is written like (1.5, -2), but %s is a number",
                     parser->purpose.name ? parser->purpose.name : "what stands here", typed.text);
        return false;
    }
    for (size_t part = 0; part <= value->is_point; part++) {
        const Term *terms = &parser->terms[value->parts[part].first];
        parts[part].count = 0;
        parts[part].kind = value->kind;
        parts[part].unit = parser->unit;
        for (size_t i = 0; i < value->parts[part].count; i++)
            if (!number_check(start, terms[i].number) ||
                !expression_append(start, &terms[i], 1, &parts[part]))
                return false;
    }
    return true;
}

bool parse_parts(Cursor *cursor, Purpose purpose, Expression *parts)
{
    Term terms[MOST_TERMS];
    Waiting stack[EXPRESSION_MOST_NESTING];
    Compiled values[EXPRESSION_MOST_NESTING + 2];
    cursor_skip_spaces(cursor);
    const Cursor start = *cursor;
    Parser parser = {cursor,          purpose,          terms,
                     .stack = stack,  .values = values, .no_run_before = cursor->spot.at,
                     .unit.factor = 1};
    Progress progress = GOES_ON;
    while (progress == GOES_ON)
        progress =
            read_operand(&parser) && read_endings(&parser) ? read_operator(&parser) : HAS_FAILED;
    return progress == HAS_ENDED && finish(&parser, &start, parts);
}
