#include "physics/core/tape.h"

#include "base/numeric.h"

#include <float.h>
#include <math.h>

/* Every tape starts with these two constants. */
enum { ZERO, ONE };
enum { HIGH_POWER = 16, MOST_WHOLE_POWER = 64 };

typedef struct {
    TapeNode *nodes;
    size_t count; /* past MOST_NODES if there was no room */
} Writer;

static uint16_t put(Writer *writer, TapeNode node)
{
    if (writer->count++ >= MOST_NODES)
        return ZERO;
    writer->nodes[writer->count - 1] = node;
    return (uint16_t)(writer->count - 1);
}

static uint16_t number(Writer *writer, double value)
{
    return put(writer, (TapeNode){CAROM_OP_NUMBER, .number = value});
}

static uint16_t apply(Writer *writer, CaromOperation operation, uint16_t a, uint16_t b)
{
    const bool is_product = operation == CAROM_OP_MULTIPLY;
    if ((is_product || operation == CAROM_OP_DIVIDE || operation == CAROM_OP_NEGATE) &&
        (a == ZERO || (is_product && b == ZERO)))
        return ZERO;
    if ((is_product && b == ONE) ||
        ((operation == CAROM_OP_ADD || operation == CAROM_OP_SUBTRACT) && b == ZERO))
        return a;
    if ((is_product && a == ONE) || (operation == CAROM_OP_ADD && a == ZERO))
        return b;
    const bool is_gate = (operation >= CAROM_OP_LESS && operation <= CAROM_OP_AT_LEAST) ||
                         ((is_product || operation == CAROM_OP_NEGATE) &&
                          (writer->nodes[a].is_gate || writer->nodes[b].is_gate));
    return put(writer, (TapeNode){(uint8_t)operation, is_gate, .a = a, .b = b});
}

static uint16_t times(Writer *writer, uint16_t a, uint16_t b)
{
    return apply(writer, CAROM_OP_MULTIPLY, a, b);
}

static uint16_t over(Writer *writer, uint16_t a, uint16_t b)
{
    return apply(writer, CAROM_OP_DIVIDE, a, b);
}

static uint16_t minus(Writer *writer, uint16_t a)
{
    return apply(writer, CAROM_OP_NEGATE, a, ZERO);
}

static uint16_t with_slope(Writer *writer, uint16_t node, uint16_t slope)
{
    writer->nodes[node].b = slope;
    return node;
}

static uint16_t root(Writer *writer, uint16_t a)
{
    const uint16_t node = apply(writer, CAROM_OP_SQRT, apply(writer, OP_OFF_ZERO, a, ZERO), ZERO);
    return with_slope(writer, node, over(writer, number(writer, 0.5), node));
}

static uint16_t trigonometry(Writer *writer, CaromOperation operation, uint16_t a)
{
    if (operation >= CAROM_OP_ASIN) {
        const uint16_t square = times(writer, a, a);
        const uint16_t slope =
            over(writer, ONE,
                 operation == CAROM_OP_ATAN
                     ? apply(writer, CAROM_OP_ADD, ONE, square)
                     : root(writer, apply(writer, CAROM_OP_SUBTRACT, ONE, square)));
        return apply(writer, operation, a,
                     operation == CAROM_OP_ACOS ? minus(writer, slope) : slope);
    }
    const uint16_t sine = apply(writer, CAROM_OP_SIN, a, ZERO);
    const uint16_t cosine = apply(writer, CAROM_OP_COS, a, minus(writer, sine));
    with_slope(writer, sine, cosine);
    if (operation == CAROM_OP_TAN)
        return over(writer, sine, cosine);
    return operation == CAROM_OP_SIN ? sine : cosine;
}

static uint16_t expanded_as(Writer *writer, CaromOperation operation, uint16_t a, uint16_t b,
                            uint16_t expansion)
{
    return expansion == ZERO ? ZERO
                             : put(writer, (TapeNode){(uint8_t)operation, .a = a, .b = b,
                                                      .expansion = expansion});
}

static uint16_t function(Writer *writer, CaromOperation operation, uint16_t a)
{
    if (operation >= CAROM_OP_SIN_DEGREES) {
        const CaromOperation plain = operation - CAROM_OP_SIN_DEGREES + CAROM_OP_SIN;
        const uint16_t degree = number(writer, PI / 180);
        return expanded_as(writer, operation, a, ZERO,
                           plain >= CAROM_OP_ASIN
                               ? over(writer, trigonometry(writer, plain, a), degree)
                               : trigonometry(writer, plain, times(writer, a, degree)));
    }
    if (operation == CAROM_OP_TAN)
        return expanded_as(writer, operation, a, ZERO, trigonometry(writer, operation, a));
    if (operation >= CAROM_OP_SIN)
        return trigonometry(writer, operation, a);
    if (operation == CAROM_OP_SQRT || operation == CAROM_OP_NEGATE)
        return (operation == CAROM_OP_SQRT ? root : minus)(writer, a);
    if (operation == CAROM_OP_LN)
        return apply(writer, operation, a, over(writer, ONE, a));
    if (operation == CAROM_OP_EXP) {
        const uint16_t node = apply(writer, operation, a, ZERO);
        return with_slope(writer, node, node);
    }
    const uint16_t is_negative = apply(writer, CAROM_OP_LESS, a, ZERO);
    return times(writer, a,
                 apply(writer, CAROM_OP_SUBTRACT, ONE,
                       apply(writer, CAROM_OP_ADD, is_negative, is_negative)));
}

/* Near zero, a high power lies wholly beyond the terms of its series. Comparisons that nothing
 * reads end the step where it stops being negligible. */
static void watch_high_power(Writer *writer, uint16_t base, double exponent)
{
    const uint16_t edge =
        number(writer, operation_apply(CAROM_OP_POWER, DBL_EPSILON, 1 / exponent));
    apply(writer, CAROM_OP_LESS, apply(writer, CAROM_OP_SUBTRACT, base, edge), ZERO);
    apply(writer, CAROM_OP_LESS, apply(writer, CAROM_OP_ADD, base, edge), ZERO);
}

/* A whole power is multiplied out, so that its base may be negative or zero. */
static uint16_t power(Writer *writer, uint16_t base, uint16_t exponent)
{
    const TapeNode node = writer->nodes[exponent];
    if (node.operation != CAROM_OP_NUMBER || node.number != floor(node.number) ||
        fabs(node.number) > MOST_WHOLE_POWER) {
        const uint16_t logarithm =
            function(writer, CAROM_OP_LN, apply(writer, OP_OFF_ZERO, base, ZERO));
        const uint16_t result = function(writer, CAROM_OP_EXP, times(writer, exponent, logarithm));
        writer->nodes[result].is_power = true;
        return result;
    }
    if (node.number >= HIGH_POWER)
        watch_high_power(writer, base, node.number);
    uint16_t product = ONE;
    for (unsigned bits = (unsigned)fabs(node.number); bits > 0; bits /= 2) {
        product = bits % 2 ? times(writer, product, base) : product;
        base = bits > 1 ? times(writer, base, base) : base;
    }
    return node.number < 0 ? over(writer, ONE, product) : product;
}

static uint16_t combine(Writer *writer, CaromOperation operation, uint16_t a, uint16_t b)
{
    if (operation == CAROM_OP_POWER)
        return power(writer, a, b);
    return operation >= CAROM_OP_LESS
               ? apply(writer, operation, apply(writer, CAROM_OP_SUBTRACT, a, b), ZERO)
               : apply(writer, operation, a, b);
}

/* By the chain rule, from the derivatives of the earlier nodes. */
static uint16_t derive_node(Writer *writer, uint16_t index, CaromOperation axis,
                            const uint16_t *slopes)
{
    const TapeNode node = writer->nodes[index];
    const CaromOperation operation = node.operation;
    if (node.expansion != 0)
        return slopes[node.expansion];
    if (operation == OP_OFF_ZERO)
        return slopes[node.a];
    if (operation < CAROM_OP_NEGATE || operation >= CAROM_OP_LESS)
        return operation == axis ? ONE : ZERO;
    if (operation < CAROM_OP_ADD)
        return operation == CAROM_OP_NEGATE ? minus(writer, slopes[node.a])
                                            : times(writer, slopes[node.a], node.b);
    if (operation == CAROM_OP_ADD || operation == CAROM_OP_SUBTRACT)
        return apply(writer, operation, slopes[node.a], slopes[node.b]);
    if (operation == CAROM_OP_DIVIDE)
        return over(
            writer,
            apply(writer, CAROM_OP_SUBTRACT, slopes[node.a], times(writer, index, slopes[node.b])),
            node.b);
    const uint16_t first = times(writer, slopes[node.a], node.b);
    return apply(writer, CAROM_OP_ADD, first, times(writer, node.a, slopes[node.b]));
}

static uint16_t derive(Writer *writer, uint16_t result, CaromOperation axis)
{
    uint16_t slopes[MOST_NODES] = {ZERO};
    for (uint16_t i = 0; i <= result; i++)
        slopes[i] = derive_node(writer, i, axis, slopes);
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
            stack[depth] = put(
                writer, (TapeNode){(uint8_t)operation, .ball = term->ball, .number = term->number});
        } else {
            stack[depth] = operands == 1
                               ? function(writer, operation, stack[depth])
                               : combine(writer, operation, stack[depth], stack[depth + 1]);
        }
        depth++;
    }
    return depth;
}

CaromStatus tape_compile(const CaromTerm *terms, size_t count, TapeNodes *nodes, Formula *formula)
{
    uint16_t stack[CAROM_MAX_TERMS + 1] = {ZERO};
    if (count > CAROM_MAX_TERMS)
        return CAROM_TOO_MANY;
    if (!ARRAY_RESERVE(*nodes, nodes->count + MOST_NODES))
        return CAROM_NO_MEMORY;
    Writer writer = {&nodes->items[nodes->count], 0};
    number(&writer, 0);
    number(&writer, 1);
    *formula = (Formula){.first = (uint32_t)nodes->count};
    const size_t values = write_terms(&writer, terms, count, stack, &formula->reads);
    if (values < 1 || values > 2)
        return CAROM_INVALID;
    formula->is_vector = values == 2;
    formula->value_count = (uint32_t)writer.count;
    formula->results[0] = stack[0];
    formula->results[1] =
        formula->is_vector ? stack[1] : minus(&writer, derive(&writer, stack[0], CAROM_OP_X));
    formula->results[2] =
        formula->is_vector ? ZERO : minus(&writer, derive(&writer, stack[0], CAROM_OP_Y));
    if (writer.count > MOST_NODES)
        return CAROM_TOO_MANY;
    for (size_t i = 0; i < writer.count; i++)
        formula->has_switches |= writer.nodes[i].is_gate || may_pulse(&writer.nodes[i]);
    formula->count = (uint32_t)writer.count;
    nodes->count += writer.count;
    return CAROM_OK;
}
