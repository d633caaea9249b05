/* Recursive descent, with precedence climbing for the operators. It builds a tree, and works out
 * what is constant at once, so that an error can point at its operator. A point is a pair of trees,
 * one for x and one for y, so nothing later knows of points. */
#include "scene/expressions/parser.h"

#include "scene/expressions/kinds.h"
#include "scene/expressions/operands.h"

/* NOLINTBEGIN(misc-no-recursion): the nesting and the number of nodes both have limits */

typedef struct Node {
    Term term;
    const struct Node *operands[2];
} Node;

/* A point; or a number, which has only the first part. */
typedef struct {
    Node parts[2];
    bool is_point;
    InferredDimension kind;
} Tree;

typedef enum { SUM, PRODUCT, POWER, ROOT } Precedence;

/* What stands to the left of an operand. */
typedef struct {
    CaromOperation after; /* the operator, signs aside; CAROM_OP_NUMBER if there is none */
    int sign;             /* the product of the minus signs; 0 if there are none */
} Context;

typedef struct {
    char separator;    /* if it holds a point; otherwise 0 */
    bool wants_number; /* in a bracket within this one, so that 0,5 is a half */
} Bracket;

enum { MOST_NODES = 4 * EXPRESSION_MOST_TERMS };

typedef struct {
    Cursor *cursor;
    Purpose purpose;
    Node *nodes; /* those that are operands of others */
    size_t node_count, depth;
    const Bracket *bracket; /* the innermost that is open, or NULL */
    const char *digits;     /* where the last operand starts, if it is written in digits */
    const char *run_end;    /* of the last run of numbers that was looked through */
    bool in_run;
    Unit unit;     /* the last that was typed */
    Line *product; /* what a value with a unit may have been meant as, or else empty */
} Parser;

/* Building the tree */

static bool refuse_length(const Cursor *at)
{
    return cursor_error(at, "this passes the limit of %d terms in an expression",
                        EXPRESSION_MOST_TERMS);
}

bool expression_append(const Cursor *at, const Term *terms, size_t count, Expression *expression)
{
    for (size_t i = 0; i < count; i++) {
        const char *fault = terms_push(expression->terms, &expression->count, terms[i]);
        if (fault)
            return cursor_error(at, "%s", fault);
        if (expression->count == EXPRESSION_MOST_TERMS)
            return refuse_length(at);
    }
    return true;
}

static bool flatten(const Cursor *at, const Node *node, Expression *out)
{
    for (size_t i = 0; i < term_operands(&node->term); i++)
        if (!flatten(at, node->operands[i], out))
            return false;
    return number_check(at, node->term.number) && expression_append(at, &node->term, 1, out);
}

/* Makes `left` the result. A function of one value ignores `right`. */
static bool join(Parser *parser, const Cursor *at, CaromOperation operation, Node *left, Node right)
{
    Term terms[3] = {left->term, right.term};
    size_t count = operation_arity(operation);
    const char *fault = terms_push(terms, &count, term_operation(operation));
    if (fault)
        return cursor_error(at, "%s", fault);
    if (parser->node_count + count > MOST_NODES)
        return refuse_length(at);
    Node result = {.term = terms[count - 1]};
    for (size_t i = 0; i + 1 < count; i++) {
        parser->nodes[parser->node_count] = i == 0 ? *left : right;
        result.operands[i] = &parser->nodes[parser->node_count++];
    }
    *left = result;
    return true;
}

static Node constant(double number)
{
    return (Node){.term = term_number(number)};
}

static Tree leaf(Term term, InferredDimension kind)
{
    return (Tree){{{.term = term}}, .kind = kind};
}

static Argument argument_of(Tree *tree)
{
    const bool is_constant = tree->parts[0].term.kind == TERM_NUMBER &&
                             tree->parts[tree->is_point].term.kind == TERM_NUMBER;
    return (Argument){tree->kind, is_constant ? &tree->parts[0].term : NULL};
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

/* Makes `left` the result. A function of one value has it as `right` too. */
static bool operate(Parser *parser, const Cursor *at, CaromOperation operation, Tree *left,
                    Tree right)
{
    const bool has_point = left->is_point || right.is_point;
    const char *misuse =
        has_point ? misuse_of_points(operation, left->is_point, right.is_point) : NULL;
    Node *x = &left->parts[0];
    Node *y = &left->parts[1];
    const Node two = constant(2);
    if (misuse)
        return cursor_error(at, "%s", misuse);
    if (!kind_operate(at, operation, argument_of(left), argument_of(&right), &left->kind))
        return false;
    if (!has_point)
        return join(parser, at, operation, x, right.parts[0]);
    *y = left->parts[left->is_point];
    left->is_point = operation != CAROM_OP_ABS;
    if (!left->is_point)
        return join(parser, at, CAROM_OP_POWER, x, two) &&
               join(parser, at, CAROM_OP_POWER, y, two) && join(parser, at, CAROM_OP_ADD, x, *y) &&
               join(parser, at, CAROM_OP_SQRT, x, *x);
    const bool is_sound = join(parser, at, operation, x, right.parts[0]) &&
                          join(parser, at, operation, y, right.parts[right.is_point]);
    x->term.number += 0.0; /* no negative zero */
    y->term.number += 0.0;
    return is_sound;
}

static bool operate_with(Parser *parser, CaromOperation operation, Tree *left, double number)
{
    return operate(parser, parser->cursor, operation, left,
                   leaf(term_number(number), (InferredDimension){.certainty = KIND_BARE}));
}

static bool make_point(const Cursor *at, Tree *x, Tree y)
{
    if (kinds_clash(x->kind, y.kind))
        return cursor_error(at, "the x of this point is %s, but its y is %s",
                            dimension_name(x->kind.dimension).text,
                            dimension_name(y.kind.dimension).text);
    x->parts[1] = y.parts[0];
    x->is_point = true;
    return kind_operate(at, CAROM_OP_ADD, (Argument){.kind = x->kind}, (Argument){.kind = y.kind},
                        &x->kind);
}

static bool make_polar(Parser *parser, const Cursor *at, Tree *size, Tree angle)
{
    if (kinds_clash(angle.kind, kind_of_unit("deg")))
        return cursor_error(at, "polar takes a size and then an angle, but this angle is %s",
                            dimension_name(angle.kind.dimension).text);
    size->kind.traits |= angle.kind.traits & HAS_STRAY_RADIANS;
    size->is_point = true;
    size->parts[1] = size->parts[0];
    for (size_t part = 0; part < 2; part++) {
        Tree ratio = angle;
        if (!operate(parser, at,
                     operand_in_unit(at->scene, part == 0 ? CAROM_OP_COS : CAROM_OP_SIN), &ratio,
                     angle) ||
            !join(parser, at, CAROM_OP_MULTIPLY, &size->parts[part], ratio.parts[0]))
            return false;
        size->parts[part].term.number += 0.0;
    }
    return true;
}

/* The direction of a point, in the operations that a formula has. With x taken as positive it is
 * a = 2 atan(y / (r + |x|)). For a negative x it is a half turn with the sign of y, less a. */
static bool make_angle(Parser *parser, const Cursor *at, Tree *tree)
{
    const double half_turn = scene_is_in_radians(at->scene) ? PI : 180;
    const InferredDimension pure = {.traits = tree->kind.traits & HAS_PARAMETER};
    if (!tree->is_point)
        return cursor_error(
            at, "angle takes a point, like angle(A.velocity), angle(A.force) or angle(px, py)");
    Node x = tree->parts[0];
    Node y = tree->parts[1];
    Node width = x;
    Node acute = y;
    if (!operate(parser, at, CAROM_OP_ABS, tree, *tree) ||
        !join(parser, at, CAROM_OP_ABS, &width, x) ||
        !join(parser, at, CAROM_OP_ADD, &width, tree->parts[0]) ||
        !join(parser, at, CAROM_OP_DIVIDE, &acute, width) ||
        !join(parser, at, operand_in_unit(at->scene, CAROM_OP_ATAN), &acute, acute) ||
        !join(parser, at, CAROM_OP_LESS, &x, constant(0)) ||
        !join(parser, at, CAROM_OP_LESS, &y, constant(0)))
        return false;
    /* Now x and y are 1 where they were negative: (2 - 4x) atan + x (1 - 2y) half_turn. */
    Node factor = x;
    *tree = (Tree){{acute}, .kind = pure};
    return join(parser, at, CAROM_OP_MULTIPLY, &factor, constant(-4)) &&
           join(parser, at, CAROM_OP_ADD, &factor, constant(2)) &&
           join(parser, at, CAROM_OP_MULTIPLY, tree->parts, factor) &&
           join(parser, at, CAROM_OP_MULTIPLY, &y, constant(-2 * half_turn)) &&
           join(parser, at, CAROM_OP_ADD, &y, constant(half_turn)) &&
           join(parser, at, CAROM_OP_MULTIPLY, &y, x) &&
           join(parser, at, CAROM_OP_ADD, tree->parts, y);
}

/* The components of a point are followed separately. */
static bool make_readout(const Cursor *at, Summary summary, Tree *tree)
{
    if (tree->is_point && summary != READOUT_INTEGRAL && summary != READOUT_MEAN &&
        summary != READOUT_BEFORE)
        return cursor_error(
            at,
            "%s follows one number over the run, like %s(A.y), but is given a point or two numbers",
            SUMMARY_NAMES[summary], SUMMARY_NAMES[summary]);
    for (Node *part = tree->parts; part <= &tree->parts[tree->is_point]; part++) {
        Expression expression = {.count = 0};
        if (!flatten(at, part, &expression) ||
            !readouts_add(at, summary, expression.terms, expression.count, &part->term))
            return false;
    }
    tree->kind = readouts_kind(summary, tree->kind);
    return true;
}

/* Units */

static bool is_in_product(Context context)
{
    return context.after == CAROM_OP_MULTIPLY || context.after == CAROM_OP_DIVIDE ||
           context.after == CAROM_OP_POWER || context.after == CAROM_OP_SQRT;
}

/* A t cannot be the time in a mass, or after a space in a constant. */
static bool accept_unit(const Parser *parser, Cursor *cursor, Unit *unit)
{
    const Purpose *purpose = &parser->purpose;
    if ((purpose->follower == THEN_NAMES && !parser->bracket) || cursor_sees(*cursor, ",)"))
        return false;
    const bool takes_tonnes =
        (purpose->unit && strcmp(purpose->unit, "kg") == 0) ||
        (purpose->live == 0 && !cursor->is_timed && cursor_peek(cursor) == ' ');
    return unit_read(cursor, purpose->follower != THEN_RELATION && !parser->bracket, unit) ||
           (takes_tonnes && parser->digits && unit_read_tonne(cursor, unit));
}

/* The cursor is just past the unit, and `end` just past what it follows. */
static bool apply_unit(Parser *parser, Context context, const char *end, Unit unit, Tree *tree)
{
    const Scene *scene = parser->cursor->scene;
    Cursor start = cursor_at(*parser->cursor, end);
    Cursor second = cursor_skip_spaces(&start);
    const UnitUse use = {span_trimmed(parser->digits ? parser->digits : end, end),
                         unit.dimension,
                         parser->purpose.unit,
                         .has_own_mass = parser->purpose.live & LIVE_BODY,
                         .in_sum = context.after != CAROM_OP_NUMBER && !is_in_product(context),
                         .in_product = is_in_product(context),
                         .in_brackets = parser->bracket && !parser->bracket->separator};
    if (span_equals(cursor_name(&second, false), "e") && cursor_accept(&second, '^'))
        return cursor_error(
            &start,
            "e is the elementary charge; a power of Euler's number is written like 5*exp(-t)");
    if (unit.offset != 0 && context.after != CAROM_OP_NUMBER)
        return cursor_error(
            &start,
            "this could be a temperature or a change of one; in a calculation, write it in K");
    if (!tree->is_point && !unit_is_clear(parser->cursor, &use, parser->product))
        return false;
    const InferredDimension kind = kind_with_unit(tree->kind, &unit, scene);
    if (scene_is_in_radians(scene))
        unit.factor *=
            operation_apply(CAROM_OP_POWER, PI / 180, unit.dimension.halves[DEGREE] / 2.0);
    /* The sign of -10 °C is yet to come, and must leave the offset as it is. */
    if ((unit.factor != 1 && !operate_with(parser, CAROM_OP_MULTIPLY, tree, unit.factor)) ||
        (unit.offset != 0 &&
         !operate_with(parser, CAROM_OP_ADD, tree, copysign(unit.offset, context.sign))))
        return false;
    tree->kind = kind;
    parser->unit = unit;
    parser->digits = NULL;
    return true;
}

static bool is_at_number(const Cursor *cursor)
{
    return cursor_is_at_digit(cursor) || cursor_peek(cursor) == '.';
}

static bool read_digits(const Parser *parser, Cursor *cursor, double *number)
{
    return number_read(cursor, !parser->bracket || parser->bracket->separator != ',', number);
}

/* Whether the number just read is the first of several that share a unit, as in 1/60 s. The run
 * takes in only the operators that bind at least so tightly. */
static bool starts_run(Parser *parser, Precedence least)
{
    static const char *const SIGNS[] = {
        [SUM] = "+-*/^", [PRODUCT] = "*/^", [POWER] = "^", [ROOT] = ""};
    Cursor ahead = *parser->cursor;
    Unit unit;
    ahead.report = NULL;
    for (size_t numbers = 1; ahead.spot.at > parser->run_end; numbers++) {
        cursor_accept_raised(&ahead, &(int){0});
        parser->run_end = ahead.spot.at;
        if (!cursor_sees(ahead, SIGNS[least]))
            return numbers > 1 && accept_unit(parser, &ahead, &unit) && !unit_is_degree(&unit);
        cursor_skip_spaces(&ahead);
        cursor_step(&ahead);
        if (!read_digits(parser, &ahead, &(double){0}))
            break;
    }
    return false;
}

/* The grammar */

static bool read_expression(Parser *parser, Precedence least, Context context, Tree *tree);

static bool is_connective(Span word)
{
    static const char *const WORDS[] = {"and",     "or",   "then",  "in", "as",
                                        "against", "when", "until", NULL};
    return WORDS[span_find(span_of(span_word(word).text), WORDS)];
}

/* Reports a word or a bracket that stands where an operator should. */
static bool check_for_product(const Parser *parser)
{
    Cursor end = *parser->cursor;
    const Cursor next = cursor_skip_spaces(&end);
    const Span word = cursor_is_at_digit(&next) ? span_of("") : cursor_name(&end, false);
    const bool is_name =
        word.length > 0 && operand_is_known(next.scene, word, parser->purpose.live);
    const Line number =
        span_text(span_trimmed(parser->digits ? parser->digits : next.spot.at, next.spot.at));
    if (parser->digits && span_equals(word, "t"))
        return cursor_error(&next, "t could be the time or the tonne here; write %s*t or %s tonne",
                            number.text, number.text);
    if (is_name && parser->digits)
        return cursor_error(
            &next, "expected an operator, but found %s; always write * for a product, like %s*%s",
            cursor_quote(&next).text, number.text, span_text(word).text);
    if (is_name || cursor_peek(&end) == '(' || (word.length > 0 && cursor_peek(&end) == '.'))
        return cursor_error(
            &next, "expected an operator, but found %s; always write * for a product, like 2*x",
            cursor_quote(&next).text);
    if (word.length == 0 || !parser->digits)
        return true;
    if (*unit_nearest(word).text && (word.length > 1 || next.spot.at[-1] == ' '))
        return cursor_error(&next, "'%s' is not a unit; did you mean '%s'?", span_text(word).text,
                            unit_nearest(word).text);
    return cursor_error(&next,
                        "'%s' is not a unit, and cannot follow a number; write * for a product, or "
                        "= after an option",
                        span_text(word).text);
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

/* What stands in brackets, where it may compare, and the character that ends it. A chain such as
 * 2 < t < 3 is the product of its comparisons. */
static bool read_enclosed(Parser *parser, char ending, Tree *tree)
{
    Cursor *cursor = parser->cursor;
    if (!read_expression(parser, SUM, (Context){0}, tree))
        return false;
    Tree side = *tree;
    for (bool is_first = true;; is_first = false) {
        const Cursor at = cursor_skip_spaces(cursor);
        const CaromOperation relation = parse_comparison(cursor);
        Tree comparison = side;
        if (relation == CAROM_OP_NUMBER)
            break;
        if (!read_expression(parser, SUM, (Context){.after = relation}, &side) ||
            !operate(parser, &at, relation, is_first ? tree : &comparison, side) ||
            (!is_first && !operate(parser, &at, CAROM_OP_MULTIPLY, tree, comparison)))
            return false;
    }
    if (cursor_accept(cursor, ending))
        return true;
    if (!check_for_product(parser))
        return false;
    if (!parser->bracket->separator && parser->bracket->wants_number)
        return cursor_error(cursor, "expected ')' but found %s", cursor_quote(cursor).text);
    return cursor_error(cursor, "expected '%c' but found %s; a point is written like (1.5, -2)",
                        parser->bracket->separator ? ending : ',', cursor_quote(cursor).text);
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

/* Whether .x or .y follows the bracket that opens here, which must then hold a point. */
static bool has_component(Cursor ahead)
{
    long depth = 0;
    do {
        depth += (cursor_peek(&ahead) == '(') - (cursor_peek(&ahead) == ')');
        cursor_step(&ahead);
    } while (depth > 0 && cursor_peek(&ahead) != '\0');
    return cursor_accept_text(&ahead, ".x") || cursor_accept_text(&ahead, ".y");
}

/* `call` is the function that the brackets belong to, or NULL. */
static bool read_brackets(Parser *parser, const Operand *call, Tree *tree)
{
    const Cursor start = *parser->cursor;
    const Bracket *outer = parser->bracket;
    const bool is_polar = call && call->type == OPERAND_POLAR;
    Bracket bracket = {.wants_number =
                           call ? call->type < OPERAND_POLAR
                                : (outer ? outer->wants_number : !parser->purpose.is_point)};
    Tree second = {.is_point = false};
    bracket.wants_number &= call || !has_component(start);
    cursor_step(parser->cursor);
    const size_t spare = find_separator(*parser->cursor, bracket.wants_number, &bracket.separator);
    if (spare > 0)
        return cursor_error(&start,
                            "this point is ambiguous: it has %zu commas; the scene is flat, so "
                            "write two numbers, like (0.5, 1.5) or (0,5; 1,5)",
                            spare + 1);
    if (is_polar && !bracket.separator)
        return cursor_error(&start, "polar takes a size and an angle, like polar(20, 30)");
    bracket.wants_number &= !call || call->term.operation != CAROM_OP_ABS;
    bracket.wants_number |= bracket.separator != 0;
    parser->bracket = &bracket;
    const bool is_sound = bracket.separator ? read_enclosed(parser, bracket.separator, tree) &&
                                                  read_enclosed(parser, ')', &second)
                                            : read_enclosed(parser, ')', tree);
    parser->bracket = outer;
    parser->digits = NULL;
    if (!is_sound || !bracket.separator)
        return is_sound;
    if (tree->is_point || second.is_point)
        return cursor_error(&start, "these brackets take two numbers, but one is a point");
    return is_polar ? make_polar(parser, &start, tree, second) : make_point(&start, tree, second);
}

/* The cursor is past the function's name, which is at `start`. */
static bool read_call(Parser *parser, const Cursor *start, const Operand *call, Tree *tree)
{
    const Cursor next = cursor_skip_spaces(parser->cursor);
    const unsigned live = parser->purpose.live;
    if (cursor_peek(&next) != '(')
        return cursor_error(&next,
                            "expected '(' but found %s; a function is written like sin(30), its "
                            "square like sin(30)^2, and its inverse like asin(0.5)",
                            cursor_quote(&next).text);
    parser->purpose.live = call->type == OPERAND_READOUT ? LIVE_ALL : live;
    if (!read_brackets(parser, call, tree))
        return false;
    parser->purpose.live = live;
    if (call->type == OPERAND_READOUT)
        return make_readout(start, call->summary, tree);
    if (call->type == OPERAND_ANGLE)
        return make_angle(parser, start, tree);
    return call->type == OPERAND_POLAR || operate(parser, start, call->term.operation, tree, *tree);
}

/* Among the ends of a link or the points of a mark, whether a name comes next by itself. */
static bool is_at_place(const Parser *parser, Context context)
{
    Cursor ahead = *parser->cursor;
    Span name;
    if (parser->purpose.follower != THEN_NAMES || parser->bracket)
        return false;
    const bool is_object = operand_find_name(&ahead, &name);
    if (cursor_peek(&ahead) == '.')
        return false;
    if (is_object)
        return !is_in_product(context) && !cursor_sees(ahead, "*/");
    return !operand_is_known(ahead.scene, name, 0) && cursor_peek(&ahead) != '(' &&
           strcmp(span_word(name).text, "polar") != 0;
}

static bool read_word(Parser *parser, Context context, Tree *tree)
{
    Cursor *cursor = parser->cursor;
    const Cursor start = *cursor;
    Operand operand;
    if (!(cursor_peek(cursor) == '[' ? operand_read_column(cursor, parser->purpose.live, &operand)
          : is_at_place(parser, context) ? operand_read_place(cursor, &operand)
                                         : operand_read(cursor, parser->purpose.live, &operand)))
        return false;
    if (operand.type >= OPERAND_FUNCTION)
        return read_call(parser, &start, &operand, tree);
    *tree = leaf(operand.term, operand.kind);
    tree->is_point = operand.type == OPERAND_POINT;
    tree->parts[1].term = operand.term;
    tree->parts[1].term.quantity++;
    return true;
}

static bool read_number(Parser *parser, Context context, Tree *tree)
{
    const char *start = parser->digits = parser->cursor->spot.at;
    Precedence least =
        context.sign == 0 && (context.after == CAROM_OP_NUMBER || operation_compares(context.after))
            ? SUM
            : PRODUCT;
    if (is_in_product(context) && context.after != CAROM_OP_MULTIPLY)
        least = context.after == CAROM_OP_DIVIDE ? POWER : ROOT;
    if (!read_digits(parser, parser->cursor, &tree->parts[0].term.number))
        return false;
    if (!starts_run(parser, least))
        return true;
    parser->cursor->spot.at = start;
    parser->in_run = true;
    const bool is_sound = read_expression(parser, least, (Context){0}, tree);
    parser->in_run = false;
    parser->digits = start;
    return is_sound;
}

/* Steps past a sign such as ½. 0 if there is none. */
static double accept_fraction(Cursor *cursor)
{
    static const struct {
        const char *sign;
        double value;
    } FRACTIONS[] = {{"½", 0.5}, {"⅓", 1.0 / 3}, {"⅔", 2.0 / 3}, {"¼", 0.25}, {"¾", 0.75}};
    for (size_t i = 0; i < COUNT_OF(FRACTIONS) && cursor_peek(cursor) == CURSOR_FOREIGN; i++)
        if (cursor_accept_text(cursor, FRACTIONS[i].sign))
            return FRACTIONS[i].value;
    return 0;
}

static bool read_primary(Parser *parser, Context context, Tree *tree)
{
    Cursor *cursor = parser->cursor;
    const Cursor start = *cursor;
    Cursor ahead = start;
    const double fraction = accept_fraction(cursor);
    *tree = leaf(term_number(fraction), (InferredDimension){.certainty = KIND_BARE});
    parser->digits = fraction > 0 ? start.spot.at : NULL;
    if (fraction > 0)
        return true;
    if (is_at_number(cursor))
        return read_number(parser, context, tree);
    if (cursor_peek(cursor) == '(')
        return read_brackets(parser, NULL, tree);
    if (cursor_accept_text(cursor, "√"))
        return read_expression(parser, ROOT, (Context){.after = CAROM_OP_SQRT}, tree) &&
               operate(parser, &start, CAROM_OP_SQRT, tree, *tree);
    if (cursor_peek(cursor) == '[' || cursor_name(&ahead, false).length > 0)
        return read_word(parser, context, tree);
    return cursor_peek(cursor) == '|'
               ? cursor_error(cursor, "a size is written like abs(x), and not with bars")
               : number_refuse(cursor);
}

/* The .x or .y of a point, raised powers and a unit. A degree sign may follow anything, and another
 * unit only a constant or a point. */
static bool read_suffixes(Parser *parser, Context context, Tree *tree)
{
    Cursor *cursor = parser->cursor;
    if (tree->is_point && (cursor_accept_text(cursor, ".x") || cursor_accept_text(cursor, ".y")))
        *tree = (Tree){{tree->parts[cursor->spot.at[-1] == 'y']}, .kind = tree->kind};
    for (bool takes_unit = !parser->in_run;; takes_unit = false) {
        for (int power = 1; cursor_accept_raised(cursor, &power);)
            if (!operate_with(parser, CAROM_OP_POWER, tree, power))
                return false;
        const char *end = cursor->spot.at;
        Cursor after = *cursor;
        Unit unit;
        if (!takes_unit || !accept_unit(parser, &after, &unit) ||
            !(unit_is_degree(&unit) || tree->is_point || argument_of(tree).constant))
            return true;
        *cursor = after;
        if (!apply_unit(parser, context, end, unit, tree))
            return false;
    }
}

static bool read_operand(Parser *parser, Context context, Tree *tree)
{
    while (cursor_accept(parser->cursor, '+'))
        continue;
    const Cursor start = *parser->cursor;
    if (!cursor_accept(parser->cursor, '-'))
        return read_primary(parser, context, tree) &&
               (context.after == CAROM_OP_SQRT || read_suffixes(parser, context, tree));
    context.sign = context.sign < 0 ? 1 : -1;
    return read_expression(parser, POWER, context, tree) &&
           operate(parser, &start, CAROM_OP_NEGATE, tree, *tree);
}

/* An operand, and the operators after it that bind at least so tightly. */
static bool read_expression(Parser *parser, Precedence least, Context context, Tree *tree)
{
    static const char SIGNS[] = "+-*/^";
    static const struct {
        CaromOperation operation;
        Precedence own, right; /* powers group to the right */
    } OPERATORS[] = {{CAROM_OP_ADD, SUM, PRODUCT},
                     {CAROM_OP_SUBTRACT, SUM, PRODUCT},
                     {CAROM_OP_MULTIPLY, PRODUCT, POWER},
                     {CAROM_OP_DIVIDE, PRODUCT, POWER},
                     {CAROM_OP_POWER, POWER, POWER}};
    if (++parser->depth > EXPRESSION_MOST_NESTING + 1)
        return cursor_error(parser->cursor,
                            "this passes the limit of %d on nesting in an expression",
                            EXPRESSION_MOST_NESTING);
    bool is_sound = read_operand(parser, context, tree);
    while (is_sound && cursor_sees(*parser->cursor, SIGNS)) {
        Cursor ahead = *parser->cursor;
        const Cursor at = cursor_skip_spaces(&ahead);
        const size_t i = (size_t)(strchr(SIGNS, cursor_peek(&at)) - SIGNS);
        Tree right;
        if (OPERATORS[i].own < least)
            break;
        cursor_step(&ahead);
        *parser->cursor = ahead;
        is_sound = read_expression(parser, OPERATORS[i].right,
                                   (Context){.after = OPERATORS[i].operation}, &right) &&
                   operate(parser, &at, OPERATORS[i].operation, tree, right);
    }
    parser->depth--;
    return is_sound;
}

/* NOLINTEND(misc-no-recursion) */

/* Whether what comes next may be the rest of the statement, and is not meant as a factor. */
static bool may_end(const Parser *parser, const Tree *tree)
{
    const Follower follower = parser->purpose.follower;
    Cursor ahead = *parser->cursor;
    const Span word = cursor_name(&ahead, false);
    if (parser->digits && word.length > 0 && word.start == parser->cursor->spot.at)
        return false;
    return follower == THEN_STATEMENT || follower == THEN_NAMES || tree->is_point ||
           cursor_is_at_option(*parser->cursor) || is_connective(word);
}

bool parse_parts(Cursor *cursor, Purpose purpose, Expression *parts)
{
    Node nodes[MOST_NODES];
    Line product;
    Tree tree;
    const Cursor start = cursor_skip_spaces(cursor);
    Parser parser = {
        cursor, purpose, nodes, .run_end = start.spot.at, .unit.factor = 1, .product = &product};
    *product.text = '\0';
    if (!read_expression(&parser, SUM, (Context){0}, &tree))
        return false;
    Cursor next = *cursor;
    const Cursor rest = cursor_skip_spaces(&next);
    if (parser.digits && purpose.follower == THEN_OPTIONS &&
        (cursor_is_at_digit(&rest) || accept_fraction(&next) > 0))
        return cursor_error(&rest, "one number follows another here; leave no space inside a "
                                   "number, and write + for a sum, as in 1 h + 30 min");
    if (!may_end(&parser, &tree) && !check_for_product(&parser))
        return false;
    const Span typed = span_trimmed(start.spot.at, cursor->spot.at);
    if (tree.is_point && !purpose.is_point)
        return cursor_error(&start,
                            "%s is a point, but a number is wanted here; write a component, like "
                            "A.x or A.vy, or abs() for its length",
                            span_text(typed).text);
    if (!tree.is_point && purpose.is_point)
        return cursor_error(
            &start, "%s is a number, but a point is wanted here, like (0, -9.8) or polar(20, 30)",
            span_text(typed).text);
    if (*product.text && !kind_suits(tree.kind, purpose.unit))
        return cursor_error(&start, "%s is %s, but %s is wanted here; a product is written like %s",
                            span_text(typed).text, dimension_name(tree.kind.dimension).text,
                            dimension_name(dimension_of(purpose.unit)).text, product.text);
    for (size_t part = 0; part <= tree.is_point; part++) {
        parts[part].count = 0;
        parts[part].kind = tree.kind;
        parts[part].unit = parser.unit;
        if (!flatten(&start, &tree.parts[part], &parts[part]))
            return false;
    }
    return true;
}
