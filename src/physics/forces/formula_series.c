#include "physics/forces/formula_series.h"

/* A root's argument starts no nearer to zero than this, or that share of the numbers in it. */
static const double OFF_ZERO = 1e-30;
static const double OFF_ZERO_SHARE = 16 * PRODUCT_NOISE;
/* The exponential of less than this is nothing beside 1, and its series would not see a pulse
 * coming. */
static const double NEGLIGIBLE_EXPONENT = -40;

typedef struct {
    Expansion *e;
    const TapeNode *nodes;
    double *terms;
    size_t stride; /* from one node's series to the next */
    Id body;
} Reader;

static double *series_in(const Reader *reader, size_t node)
{
    return &reader->terms[node * reader->stride];
}

/* NO_ID if that ball has gone. */
static Id other_ball(const Space *space, Id body, size_t index)
{
    const Id other = ball_with_index(space, index);
    EACH_LINK (link, space, body)
        if (link->kind == LINK_READS && link->ends[0] == body && link->ends[1] == other)
            return other;
    return other == body ? body : NO_ID;
}

static double read_variable(const Reader *reader, const TapeNode *node)
{
    Expansion *e = reader->e;
    const Space *space = e->space;
    if (node->operation == CAROM_OP_TIME) {
        e->is_timed = true;
        return e->k == 0 ? space->start_time + (e->probe ? e->time + e->ahead : space->now)
                         : (e->k == 1) * e->span;
    }
    const Id body =
        node->ball != 0 ? other_ball(space, reader->body, node->ball - 1) : reader->body;
    if (body == NO_ID)
        return NAN;
    if (node->operation >= CAROM_OP_MASS)
        return series_constant(e, node->operation == CAROM_OP_MASS
                                      ? traits_of(space, body)->mass
                                      : extras_of(space, body)->charge);
    const VecSeries v =
        (node->operation <= CAROM_OP_Y ? series_position : series_velocity)(e, body);
    if (node->operation == CAROM_OP_SPEED) /* from rest it sets off along its acceleration */
        return e->probe ? carom_length(v[0])
                        : series_polar(e, v, v[e->k > 0], e->speed_noise).length[e->k];
    return node->operation == CAROM_OP_X || node->operation == CAROM_OP_VX ? v[e->k].x : v[e->k].y;
}

/* The rate of change of f(a) is that of a, times the slope of f. */
static double function_term(CaromOperation operation, Series a, Series slope, size_t k)
{
    if (k == 0)
        return operation_apply(operation, a[0], 0);
    double sum = 0;
    for (size_t j = 1; j <= k; j++)
        sum += a[j] != 0 ? (double)j * a[j] * slope[k - j] : 0;
    return sum * RECIPROCAL[k];
}

/* The size of the numbers that went into a node, which sets its rounding. */
static double scale_of(const Reader *reader, size_t index, const double *scales)
{
    const TapeNode *node = &reader->nodes[index];
    const double value = fabs(series_in(reader, index)[0]);
    const double a = fabs(series_in(reader, node->a)[0]);
    const double b = fabs(series_in(reader, node->b)[0]);
    if (node->expansion != 0)
        return scales[node->expansion];
    if (node->operation >= CAROM_OP_VX &&
        node->operation <= CAROM_OP_SPEED) /* a slower ball is at rest */
        return value + reader->e->speed_noise / PRODUCT_NOISE;
    if (node->operation < CAROM_OP_NEGATE || node->operation >= CAROM_OP_LESS)
        return value;
    if (node->operation == CAROM_OP_MULTIPLY)
        return greater(scales[node->a] * b, scales[node->b] * a);
    if (node->operation == CAROM_OP_DIVIDE)
        return greater(scales[node->a], scales[node->b] * value) / b;
    if (node->operation > CAROM_OP_NEGATE && node->operation < CAROM_OP_ADD)
        return greater(value, scales[node->a] * b);
    return greater(scales[node->a], scales[node->b]);
}

/* A root has no series at zero, so its argument starts a little way off. From within its rounding,
 * the steps would be too short to change it. */
static double off_zero(const Reader *reader, size_t argument)
{
    if (reader->e->probe) /* it needs no series */
        return OFF_ZERO;
    double scales[MOST_NODES];
    for (size_t i = 0; i <= argument; i++)
        scales[i] = scale_of(reader, i, scales);
    return greater(OFF_ZERO_SHARE * scales[argument], OFF_ZERO);
}

static double node_term(const Reader *reader, size_t index)
{
    const TapeNode *node = &reader->nodes[index];
    const CaromOperation operation = node->operation;
    const size_t k = reader->e->k;
    const Series a = series_in(reader, node->a);
    const Series b = series_in(reader, node->b);
    if (node->expansion != 0)
        return k == 0 ? operation_apply(operation, a[0], b[0])
                      : series_in(reader, node->expansion)[k];
    if (operation < CAROM_OP_NEGATE)
        return operation == CAROM_OP_NUMBER ? series_constant(reader->e, node->number)
                                            : read_variable(reader, node);
    if (operation < CAROM_OP_ADD)
        return operation == CAROM_OP_NEGATE ? -a[k] : function_term(operation, a, b, k);
    if (operation <= CAROM_OP_SUBTRACT)
        return operation == CAROM_OP_ADD ? a[k] + b[k] : a[k] - b[k];
    if (operation == CAROM_OP_DIVIDE)
        return (a[k] - product_term(b, series_in(reader, index), 1, k)) / b[0];
    if (operation == OP_OFF_ZERO)
        return k == 0 && a[0] >= 0 && a[0] < OFF_ZERO ? off_zero(reader, node->a) : a[k];
    if (operation != CAROM_OP_MULTIPLY)
        return k == 0 ? operation_apply(operation, a[0], 0) : 0;
    const double product = product_term(a, b, 0, k);
    const bool is_shut = a[0] == 0 || b[0] == 0;
    return is_shut && !isfinite(product) ? 0 : product;
}

static void add_switches(const Reader *reader, size_t count)
{
    Expansion *e = reader->e;
    double scales[MOST_NODES];
    for (size_t i = 0; i < count; i++) {
        const TapeNode *node = &reader->nodes[i];
        const Series a = series_in(reader, node->a);
        const Series own = series_in(reader, i);
        const bool is_comparison =
            node->operation >= CAROM_OP_LESS && node->operation <= CAROM_OP_AT_LEAST;
        scales[i] = scale_of(reader, i, scales);
        if ((!is_comparison && !may_pulse(node)) || isnan(a[0]))
            continue;
        const double noise =
            PRODUCT_NOISE * (scales[node->a] + fabs(a[1]) + fabs(a[2])) +
            4 * DBL_EPSILON * (e->space->now + fabs(e->space->start_time)) * fabs(a[1]) / e->span;
        if (is_comparison) {
            switch_past_zero(e, a, (own[0] == 1) == (node->operation >= CAROM_OP_GREATER) ? 1 : -1,
                             noise);
        } else if (a[0] >= NEGLIGIBLE_EXPONENT) {
            switch_past_zero(e, own, 1,
                             PRODUCT_NOISE * own[0]); /* only so that its series is kept true */
        } else {
            Polynomial margin;
            for (size_t k = 0; k < ORDER; k++)
                margin.term[k] = a[k] - (k == 0) * (NEGLIGIBLE_EXPONENT + 1);
            switch_past_zero(e, margin.term, -1, noise);
        }
    }
}

FormulaTerms formula_expand(Expansion *e, CaromFormula formula, Id body, bool with_gradient)
{
    const Formula *tape = formula_of(e->space, formula);
    const size_t count = with_gradient ? tape->count : tape->value_count;
    const size_t results = with_gradient ? 3 : 1 + (size_t)tape->is_vector;
    double values[MOST_NODES];
    FormulaTerms terms = {{0}};
    if (!e->probe && count * TERMS > e->pad.capacity) {
        e->pad_overrun += count * TERMS;
        return terms;
    }
    const Reader reader = {e, &e->space->tape.items[tape->first],
                           e->probe ? values : series_room(e, count), e->probe ? 1 : TERMS, body};
    for (size_t i = 0; i < count; i++)
        series_in(&reader, i)[e->k] = node_term(&reader, i);
    e->formula = e->formula == 0 || tape->has_switches ? formula : e->formula;
    for (size_t i = 0; i < results; i++) {
        if (!(fabs(series_in(&reader, tape->results[i])[0]) <= CAROM_LARGEST)) {
            e->broken = formula;
            return (FormulaTerms){{0}};
        }
        terms.of[i] = series_in(&reader, tape->results[i])[e->k];
    }
    if (tape->has_switches && series_is_complete(e))
        add_switches(&reader, count);
    return terms;
}
