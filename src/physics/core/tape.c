#include "physics/core/tape.h"

/* Every tape starts with these two constants. */
enum { ZERO, ONE };
/* A power up to this is multiplied out on the tape, which is faster than the general rule. */
enum { MOST_SMALL_POWER = 64 };

typedef struct {
    TapeNode *nodes;
    size_t count; /* past MOST_NODES if there was no room */
} Writer;

/* A node that is on the tape already is used again. */
static uint16_t put(Writer *writer, TapeNode node)
{
    for (size_t i = 0; i < writer->count && i < MOST_NODES; i++) {
        const TapeNode *old = &writer->nodes[i];
        if (old->a == node.a && old->b == node.b && old->operation == node.operation &&
            old->ball == node.ball && old->number == node.number)
            return (uint16_t)i;
    }
    if (writer->count++ >= MOST_NODES)
        return ZERO;
    writer->nodes[writer->count - 1] = node;
    return (uint16_t)(writer->count - 1);
}

static uint16_t number(Writer *writer, double value)
{
    return put(writer, (TapeNode){CAROM_OP_NUMBER, .is_steady = true, .number = value});
}

static uint16_t variable(Writer *writer, CaromOperation operation, uint32_t ball)
{
    TapeNode node = {(uint8_t)operation, .is_steady = operation >= CAROM_OP_MASS, .ball = ball};
    if (operation == CAROM_OP_SPEED) {
        node.a = put(writer, (TapeNode){CAROM_OP_VX, .ball = ball});
        node.b = put(writer, (TapeNode){CAROM_OP_VY, .ball = ball});
    }
    return put(writer, node);
}

static bool is_length(const Writer *writer, const TapeNode *node)
{
    return node->operation == CAROM_OP_SPEED || node->operation == CAROM_OP_ABS ||
           node->operation == CAROM_OP_SQRT ||
           (node->operation == CAROM_OP_POWER && writer->nodes[node->b].number == 0.5);
}

/* Folds constants, and leaves out what changes nothing. */
static uint16_t apply(Writer *writer, CaromOperation operation, uint16_t a, uint16_t b)
{
    const TapeNode *left = &writer->nodes[a];
    const TapeNode *right = &writer->nodes[b];
    const bool is_product = operation == CAROM_OP_MULTIPLY;
    const bool is_sum = operation == CAROM_OP_ADD;
    if (left->operation == CAROM_OP_NUMBER && right->operation == CAROM_OP_NUMBER)
        return number(writer, operation_apply(operation, left->number, right->number));
    if (is_product && (a == ZERO || b == ZERO))
        return ZERO;
    if (((is_product || operation == CAROM_OP_POWER) && b == ONE) ||
        ((is_sum || operation == CAROM_OP_SUBTRACT) && b == ZERO))
        return a;
    if ((is_product && a == ONE) || (is_sum && a == ZERO))
        return b;
    const bool scales = is_product || operation == CAROM_OP_NEGATE;
    TapeNode node = {(uint8_t)operation, left->is_steady && right->is_steady, .a = a, .b = b};
    node.is_gate = operation_compares(operation) || (scales && (left->is_gate || right->is_gate));
    if (operation == CAROM_OP_DIVIDE) {
        node.is_gate = left->is_gate;
        node.is_direction = is_length(writer, right);
    }
    return put(writer, node);
}

static uint16_t plus(Writer *writer, uint16_t a, uint16_t b)
{
    return apply(writer, CAROM_OP_ADD, a, b);
}

static uint16_t minus(Writer *writer, uint16_t a, uint16_t b)
{
    return apply(writer, CAROM_OP_SUBTRACT, a, b);
}

static uint16_t times(Writer *writer, uint16_t a, uint16_t b)
{
    return apply(writer, CAROM_OP_MULTIPLY, a, b);
}

static uint16_t over(Writer *writer, uint16_t a, uint16_t b)
{
    return apply(writer, CAROM_OP_DIVIDE, a, b);
}

static uint16_t with_helper(Writer *writer, uint16_t node, uint16_t helper)
{
    writer->nodes[node].helper = helper;
    return node;
}

static uint16_t absolute(Writer *writer, uint16_t a)
{
    const uint16_t is_positive = apply(writer, CAROM_OP_GREATER, a, ZERO);
    const uint16_t sign = minus(writer, is_positive, apply(writer, CAROM_OP_LESS, a, ZERO));
    return with_helper(writer, apply(writer, CAROM_OP_ABS, a, ZERO), sign);
}

/* The cosine for a sine, and the sine for a cosine. */
static uint16_t cofunction(Writer *writer, uint16_t index)
{
    const TapeNode node = writer->nodes[index];
    const bool is_sine = operation_in_radians(node.operation) == CAROM_OP_SIN;
    return apply(writer, (CaromOperation)(node.operation + (is_sine ? 1 : -1)), node.a, ZERO);
}

/* sqrt(1 - a^2). Near its zero that has only half its digits, but for a sine it is |cos|. */
static uint16_t other_side(Writer *writer, uint16_t a)
{
    const CaromOperation inner = operation_in_radians(writer->nodes[a].operation);
    if (inner != CAROM_OP_SIN && inner != CAROM_OP_COS)
        return apply(writer, CAROM_OP_SQRT, minus(writer, ONE, times(writer, a, a)), ZERO);
    const uint16_t other = cofunction(writer, a);
    writer->nodes[other].is_under_root = true;
    return absolute(writer, other);
}

/* Separate statements add their nodes in a fixed order, which the arguments of a call would not. */
static uint16_t trigonometry(Writer *writer, CaromOperation operation, uint16_t a)
{
    const CaromOperation plain = operation_in_radians(operation);
    const double unit = plain == operation ? 1 : PI / 180;
    const double sign = plain == CAROM_OP_COS || plain == CAROM_OP_ACOS ? -1 : 1;
    const uint16_t factor = number(writer, plain >= CAROM_OP_ASIN ? sign / unit : sign * unit);
    if (plain >= CAROM_OP_ASIN) {
        const uint16_t slope = over(writer, factor,
                                    plain == CAROM_OP_ATAN ? plus(writer, ONE, times(writer, a, a))
                                                           : other_side(writer, a));
        return with_helper(writer, apply(writer, operation, a, ZERO), slope);
    }
    const uint16_t node = apply(writer, operation, a, ZERO);
    if (plain == CAROM_OP_TAN)
        return with_helper(writer, node,
                           times(writer, factor, plus(writer, ONE, times(writer, node, node))));
    const uint16_t other = cofunction(writer, node);
    with_helper(writer, other, times(writer, number(writer, -sign * unit), node));
    return with_helper(writer, node, times(writer, factor, other));
}

static uint16_t function(Writer *writer, CaromOperation operation, uint16_t a)
{
    if (writer->nodes[a].is_steady || operation <= CAROM_OP_SQRT)
        return apply(writer, operation, a, ZERO);
    if (operation == CAROM_OP_ABS)
        return absolute(writer, a);
    if (operation >= CAROM_OP_SIN)
        return trigonometry(writer, operation, a);
    const uint16_t node = apply(writer, operation, a, ZERO);
    return with_helper(writer, node, operation == CAROM_OP_EXP ? node : over(writer, ONE, a));
}

static bool is_whole(const TapeNode *node)
{
    return node->operation == CAROM_OP_NUMBER && node->number == floor(node->number);
}

static uint16_t power(Writer *writer, uint16_t base, uint16_t exponent)
{
    const TapeNode node = writer->nodes[exponent];
    if (!node.is_steady) {
        const uint16_t helper = times(writer, exponent, function(writer, CAROM_OP_LN, base));
        return with_helper(writer, apply(writer, CAROM_OP_POWER, base, exponent), helper);
    }
    if (!is_whole(&node) || node.number < 2 || node.number > MOST_SMALL_POWER)
        return apply(writer, CAROM_OP_POWER, base, exponent);
    if (node.number == 2)
        return times(writer, base, base);
    uint16_t slope = exponent;
    uint16_t factor = base;
    for (unsigned bits = (unsigned)node.number - 1; bits > 0; bits /= 2) {
        slope = bits % 2 ? times(writer, slope, factor) : slope;
        factor = bits > 1 ? times(writer, factor, factor) : factor;
    }
    return with_helper(writer, apply(writer, CAROM_OP_POWER, base, exponent), slope);
}

static uint16_t combine(Writer *writer, CaromOperation operation, uint16_t a, uint16_t b)
{
    if (operation == CAROM_OP_POWER)
        return power(writer, a, b);
    return operation_compares(operation) ? apply(writer, operation, minus(writer, a, b), ZERO)
                                         : apply(writer, operation, a, b);
}

/* The numerator times a root, over the root's operand. It is zero at the edge of the domain, where
 * the slope of a root has no value. A motion passes that in an instant, as sqrt(1 - cos(t)) does.
 */
static uint16_t over_operand(Writer *writer, uint16_t numerator, uint16_t root)
{
    const uint16_t node = over(writer, times(writer, numerator, root), writer->nodes[root].a);
    writer->nodes[node].is_direction = true;
    return node;
}

/* By the chain rule, from the derivatives of the earlier nodes. */
static uint16_t derive_node(Writer *writer, uint16_t index, const uint16_t *slopes, bool is_in_time)
{
    const TapeNode node = writer->nodes[index];
    const uint16_t da = slopes[node.a];
    const uint16_t db = slopes[node.b];
    if ((da == ZERO && db == ZERO) || operation_compares(node.operation))
        return ZERO;
    if (tape_is_root(writer->nodes, index) && writer->nodes[node.b].is_steady) {
        const uint16_t exponent = node.operation == CAROM_OP_SQRT ? number(writer, 0.5) : node.b;
        const double size = writer->nodes[exponent].number;
        if (is_in_time && size > 0 && size < 1)
            return over_operand(writer, times(writer, exponent, da), index);
        if (size == 0.5) /* dividing last leaves no pole where a length passes through zero */
            return over(writer, times(writer, exponent, da), index);
    }
    switch (operation_in_radians(node.operation)) {
    case CAROM_OP_ASIN:
    case CAROM_OP_ACOS: {
        const TapeNode slope = writer->nodes[node.helper];
        return (tape_is_root(writer->nodes, slope.b) ? over_operand : over)(
            writer, times(writer, da, slope.a), slope.b);
    }
    case CAROM_OP_NEGATE:
    case CAROM_OP_ADD:
    case CAROM_OP_SUBTRACT:
        return apply(writer, node.operation, da, db);
    case CAROM_OP_MULTIPLY: {
        const uint16_t first = times(writer, da, node.b);
        return plus(writer, first, times(writer, node.a, db));
    }
    case CAROM_OP_DIVIDE:
        return over(writer, minus(writer, da, times(writer, index, db)), node.b);
    case CAROM_OP_POWER:
        if (!writer->nodes[node.b].is_steady)
            return times(writer, index, slopes[node.helper]);
        if (node.helper == ZERO)
            return times(writer, da,
                         times(writer, node.b, power(writer, node.a, minus(writer, node.b, ONE))));
        return times(writer, da, node.helper);
    default:
        return times(writer, da, node.helper);
    }
}

/* Only the nodes that the result is made from are differentiated, and not their helpers. */
static uint16_t derive(Writer *writer, uint16_t result, CaromOperation axis)
{
    bool is_needed[MOST_NODES] = {false};
    is_needed[result] = true;
    for (size_t i = result; i > ONE; i--) {
        const TapeNode *node = &writer->nodes[i];
        if (is_needed[i] && !operation_compares(node->operation))
            is_needed[node->a] = is_needed[node->b] = true;
        if (is_needed[i] && node->operation == CAROM_OP_POWER && !writer->nodes[node->b].is_steady)
            is_needed[node->helper] = true;
    }
    uint16_t slopes[MOST_NODES] = {ZERO};
    for (uint16_t i = 0; i <= result; i++)
        if (is_needed[i])
            slopes[i] = writer->nodes[i].operation == axis
                            ? ONE
                            : derive_node(writer, i, slopes, axis == CAROM_OP_TIME);
    return slopes[result];
}

/* Returns how many values they leave, or 0 if they are no formula. */
static size_t write_terms(Writer *writer, const CaromTerm *terms, size_t count, uint16_t *stack,
                          unsigned *reads)
{
    size_t depth = 0;
    for (const CaromTerm *term = terms; term < terms + count; term++) {
        const CaromOperation operation = term->operation;
        const size_t operands = operation_arity(operation);
        if ((unsigned)operation >= OPERATION_COUNT || operands > depth || !isfinite(term->number) ||
            (term->ball != 0 && (operation < CAROM_OP_X || operation > CAROM_OP_VY)))
            return 0;
        depth -= operands;
        if (operands == 0) {
            *reads |= term->ball != 0 ? READS_OTHERS : 1U << operation;
            stack[depth] = operation == CAROM_OP_NUMBER ? number(writer, term->number)
                                                        : variable(writer, operation, term->ball);
        } else {
            stack[depth] = operands == 1
                               ? function(writer, operation, stack[depth])
                               : combine(writer, operation, stack[depth], stack[depth + 1]);
        }
        depth++;
    }
    return depth;
}

bool tape_is_root(const TapeNode *nodes, size_t index)
{
    const TapeNode *node = &nodes[index];
    return !nodes[node->a].is_steady &&
           (node->operation == CAROM_OP_SQRT ||
            (node->operation == CAROM_OP_POWER && !is_whole(&nodes[node->b])));
}

static void mark_switches(TapeNode *nodes, Formula *formula)
{
    for (size_t i = formula->count; i-- > 0;) {
        const bool is_root = tape_is_root(nodes, i);
        nodes[nodes[i].a].is_under_root |= is_root || nodes[i].is_under_root;
        nodes[nodes[i].b].is_under_root |= nodes[i].is_under_root;
        formula->has_switches |= is_root || nodes[i].is_gate;
    }
}

CaromStatus tape_compile(const CaromTerm *terms, size_t count, TapeNodes *nodes, Formula *formula)
{
    uint16_t stack[CAROM_MAX_TERMS + 1] = {ZERO};
    if (count > CAROM_MAX_TERMS)
        return CAROM_TOO_MANY;
    Writer writer = {&nodes->items[nodes->count], 0};
    number(&writer, 0);
    number(&writer, 1);
    *formula = (Formula){.first = (uint32_t)nodes->count};
    const size_t values = write_terms(&writer, terms, count, stack, &formula->reads);
    if (values < 1 || values > 2)
        return CAROM_INVALID;
    formula->is_vector = values == 2;
    formula->value_count = (uint32_t)writer.count;
    for (size_t i = 0; i < 2; i++) {
        formula->results[i] = i < values ? stack[i] : ZERO;
        if (!formula->is_vector)
            formula->derivatives[i] = derive(&writer, stack[0], i == 0 ? CAROM_OP_X : CAROM_OP_Y);
        else if ((formula->reads & ~(unsigned)READS_TIME) == 0)
            formula->derivatives[i] = derive(&writer, stack[i], CAROM_OP_TIME);
    }
    if (writer.count > MOST_NODES)
        return CAROM_TOO_MANY;
    formula->count = (uint32_t)writer.count;
    for (size_t i = formula->value_count; i < writer.count; i++)
        writer.nodes[i].is_in_slope = true;
    mark_switches(writer.nodes, formula);
    nodes->count += writer.count;
    return CAROM_OK;
}
