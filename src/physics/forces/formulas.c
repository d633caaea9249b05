/* A formula has no series where a root is zero or a number overflows. Such a node is held at its
 * value, and the check below keeps the step so short that this does no harm. */
#include "physics/forces/formulas.h"

#include <string.h>

/* What a formula's series are at one of its nodes, once they are worked out. */
typedef struct {
    const TapeNode *nodes;
    size_t count;
    const uint16_t *acting; /* the two nodes that move the body */
    double *terms;
    size_t stride; /* from one node's series to the next */
    double *noise; /* how far rounding may have put each node's first term out */
} FormulaSeries;

static double *series_at(const FormulaSeries *series, size_t node)
{
    return &series->terms[node * series->stride];
}

/* A switch is never finer than this, so that one which has underflowed still moves on. */
static const double LEAST_NOISE = 1e-100;

static size_t node_count(const Formula *formula, const FormulaUse *use)
{
    return use->is_derived ? formula->count : formula->value_count;
}

/* One series for each node, and a little more for their noise. */
static size_t width_of(size_t count)
{
    return count + count / TERMS + 1;
}

size_t formula_pad_size(const Formula *formula)
{
    return TERMS * width_of(formula->count);
}

static FormulaSeries series_in(const Space *space, const FormulaUse *use, double *room,
                               size_t stride)
{
    const Formula *formula = formula_of(space, use->formula);
    const size_t count = node_count(formula, use);
    return (FormulaSeries){&space->tape.items[formula->first],
                           count,
                           use->is_derived ? formula->derivatives : formula->results,
                           room,
                           stride,
                           &room[count * stride]};
}

static FormulaSeries formula_series(const Expansion *e, const FormulaUse *use)
{
    return series_in(e->space, use, &e->pad.items[use->first], TERMS);
}

/* Values */

/* A product in a slope stops short of infinity. The slope of a steep step is nothing far from it,
 * though the factors of that slope overflow. */
static double saturated(const TapeNode *node, double value)
{
    return node->is_in_slope && node->operation == CAROM_OP_MULTIPLY && isinf(value)
               ? copysign(DBL_MAX / MOST_NODES, value)
               : value;
}

/* The size of the derivative of a function by its operand. */
static double sensitivity(CaromOperation operation, Rounded operand, double value)
{
    const double a = operand.value;
    const double unit = operation >= CAROM_OP_SIN_DEGREES ? PI / 180 : 1;
    switch (operation_in_radians(operation)) {
    case CAROM_OP_SQRT:
        return 1 / (2 * value + sqrt(operand.noise));
    case CAROM_OP_EXP:
        return value;
    case CAROM_OP_LN:
        return 1 / a;
    case CAROM_OP_TAN:
        return unit * (1 + square(value));
    case CAROM_OP_ASIN:
    case CAROM_OP_ACOS:
        return 1 / (unit * sqrt(1 - square(a) + operand.noise));
    case CAROM_OP_ATAN:
        return 1 / (unit * (1 + square(a)));
    default:
        return unit;
    }
}

/* What the noise of the operands becomes, to first order. */
static double passed_noise(CaromOperation operation, Rounded a, Rounded b, double value)
{
    switch (operation) {
    case CAROM_OP_ADD:
    case CAROM_OP_SUBTRACT:
        return a.noise + b.noise;
    case CAROM_OP_MULTIPLY:
        return a.noise * fabs(b.value) + b.noise * (fabs(a.value) + a.noise);
    case CAROM_OP_DIVIDE:
        return (a.noise + b.noise * fabs(value)) / fabs(b.value);
    case CAROM_OP_POWER:
        if (a.value == 0 && b.value >= 1)
            return operation_apply(operation, a.noise, b.value);
        return fabs(value) * (a.noise * fabs(b.value / a.value) + b.noise);
    default:
        return operation_compares(operation) ? 0 : a.noise * sensitivity(operation, a, value);
    }
}

/* Under a root, what is zero but for rounding is zero. So the edge of the domain is met exactly,
 * and a ball that has come to rest there stays. */
static Rounded flushed(const TapeNode *node, Rounded rounded)
{
    if (node->is_under_root && fabs(rounded.value) <= rounded.noise)
        rounded.value = 0;
    return rounded;
}

/* The value of a node that has operands. */
static Rounded evaluate(const TapeNode *node, Rounded a, Rounded b)
{
    const CaromOperation operation = node->operation;
    const CaromOperation plain = operation_in_radians(operation);
    if ((plain == CAROM_OP_ASIN || plain == CAROM_OP_ACOS) && fabs(a.value) <= 1 + 2 * a.noise)
        a.value = clamp(a.value, -1, 1);
    const bool is_none = operation == CAROM_OP_DIVIDE &&
                         (a.value == 0 ? node->is_gate || node->is_direction
                                       : b.value == 0 && node->is_direction && node->is_in_slope);
    const double plain_value = is_none ? 0 : operation_apply(operation, a.value, b.value);
    const double value =
        isinf(a.value) || isinf(b.value) ? plain_value : saturated(node, plain_value);
    const double noise = passed_noise(operation, a, b, value) + DBL_EPSILON * fabs(value);
    const Rounded result = {value, isfinite(noise) ? noise : 0};
    const bool may_cancel = (operation == CAROM_OP_ADD && (a.value < 0) != (b.value < 0)) ||
                            operation == CAROM_OP_SUBTRACT ||
                            (plain >= CAROM_OP_LN && plain <= CAROM_OP_TAN);
    return may_cancel && !node->is_steady ? flushed(node, result) : result;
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

static Rounded read_variable(Expansion *e, const TapeNode *node, Id own)
{
    const Space *space = e->space;
    const CaromOperation operation = node->operation;
    if (operation == CAROM_OP_TIME) {
        const double time = e->probe ? e->time + e->ahead : space->now;
        e->is_timed = true;
        return (Rounded){space->start_time + time,
                         2 * DBL_EPSILON * (fabs(space->start_time) + time)};
    }
    const Id body = node->ball != 0 ? other_ball(space, own, node->ball - 1) : own;
    if (body == NO_ID)
        return (Rounded){NAN, 0};
    const VecSeries v = series_velocity(e, body);
    if (operation == CAROM_OP_SPEED)
        return (Rounded){e->probe ? carom_length(v[0]) : series_speed(e, v)[e->k], e->speed_noise};
    if (operation >= CAROM_OP_VX)
        return (Rounded){operation == CAROM_OP_VX ? v[e->k].x : v[e->k].y, e->speed_noise};
    const Vec place = series_position(e, body)[e->k];
    const double value = operation == CAROM_OP_X ? place.x : place.y;
    const double speed = fabs(operation == CAROM_OP_X ? v[0].x : v[0].y);
    /* The last part is how far a ball goes while it still counts as at rest. */
    return (Rounded){value, PRODUCT_NOISE * fabs(value) + 4 * DBL_EPSILON * space->now * speed +
                                square(SPEED_NOISE) * body_of(space, body)->radius};
}

static bool is_reversed(const Expansion *e, Series comparison)
{
    for (size_t i = 0; i < e->ties.count; i++)
        if (comparison == &e->pad.items[e->ties.places[i]])
            return true;
    return false;
}

static Rounded first_term(Expansion *e, const FormulaSeries *series, const TapeNode *node, Id body)
{
    if (node->operation == CAROM_OP_NUMBER)
        return (Rounded){node->number, 0};
    if (node->operation == CAROM_OP_MASS)
        return (Rounded){dynamics_of(e->space, body)->mass, 0};
    if (node->operation == CAROM_OP_CHARGE)
        return (Rounded){forcing_of(e->space, body)->forces.charge, 0};
    if (node->operation < CAROM_OP_NEGATE)
        return flushed(node, read_variable(e, node, body));
    const Rounded a = {series_at(series, node->a)[0], series->noise[node->a]};
    const Rounded b = {series_at(series, node->b)[0], series->noise[node->b]};
    /* The motion may pass through 0/0, as that of sin(t)/t does. The check stops it if that lasts.
     */
    if (node->operation == CAROM_OP_DIVIDE && a.value == 0 && b.value == 0 && !node->is_steady)
        return (Rounded){0, 0};
    const Rounded value = evaluate(node, a, b);
    return operation_compares(node->operation) &&
                   is_reversed(e, series_at(series, (size_t)(node - series->nodes)))
               ? (Rounded){1 - value.value, 0}
               : value;
}

/* Later terms */

/* The rate of change of f(a) is that of a, times the slope of f. */
static double chain_term(Series a, Series slope, size_t k)
{
    double sum = 0;
    for (size_t j = 1; j <= k; j++)
        sum += (double)j * a[j] * slope[k - j];
    return sum * RECIPROCAL[k];
}

/* a = a b, as far as term k. They may be the same series. */
static void multiply_series(double *a, Series b, size_t k)
{
    for (size_t j = k + 1; j-- > 0;)
        a[j] = product_term(a, b, 0, j);
}

/* A whole power is multiplied out, so that its base may pass through zero. Any other obeys
 * a p' = n a' p. */
static double power_term(Series a, double exponent, Series power, size_t k)
{
    if (exponent < 0 || exponent != floor(exponent) || exponent > UINT32_MAX) {
        double sum = 0;
        for (size_t j = 1; j <= k; j++)
            sum += (exponent * (double)j - (double)(k - j)) * a[j] * power[k - j];
        return sum * RECIPROCAL[k] / a[0];
    }
    double product[TERMS] = {1};
    double factor[TERMS];
    memcpy(factor, a, (k + 1) * sizeof *a);
    for (uint32_t bits = (uint32_t)exponent; bits > 0; bits /= 2) {
        if (bits % 2)
            multiply_series(product, factor, k);
        multiply_series(factor, factor, k);
    }
    return product[k];
}

static double later_term(Expansion *e, const FormulaSeries *series, size_t index, size_t k, Id body)
{
    const TapeNode *node = &series->nodes[index];
    const Series a = series_at(series, node->a);
    const Series b = series_at(series, node->b);
    const Series own = series_at(series, index);
    const bool is_b_steady = series->nodes[node->b].is_steady;
    switch (node->operation) {
    case CAROM_OP_NEGATE:
        return -a[k];
    case CAROM_OP_ADD:
        return a[k] + b[k];
    case CAROM_OP_SUBTRACT:
        return a[k] - b[k];
    case CAROM_OP_MULTIPLY:
        if (series->nodes[node->a].is_steady)
            return a[0] * b[k];
        return is_b_steady ? a[k] * b[0] : product_term(a, b, 0, k);
    case CAROM_OP_DIVIDE:
        return (a[k] - (is_b_steady ? 0 : product_term(b, own, 1, k))) / b[0];
    case CAROM_OP_SQRT:
        return (a[k] - (k > 1 ? product_term(own + 1, own + 1, 0, k - 2) : 0)) / (2 * own[0]);
    case CAROM_OP_POWER:
        if (!is_b_steady)
            return chain_term(series_at(series, node->helper), own, k);
        return node->helper == 0 ? power_term(a, b[0], own, k)
                                 : chain_term(a, series_at(series, node->helper), k);
    case CAROM_OP_TIME:
        return k == 1 ? e->span : 0;
    default:
        if (node->operation < CAROM_OP_NEGATE)
            return read_variable(e, node, body).value;
        return node->helper == 0 ? 0 : chain_term(a, series_at(series, node->helper), k);
    }
}

static void add_later_terms(Expansion *e, FormulaSeries series, Id body)
{
    const size_t k = e->k;
    series.stride = TERMS; /* as it is, but the compiler can now count on that */
    for (size_t i = 0; i < series.count; i++) {
        const TapeNode *node = &series.nodes[i];
        const bool is_held =
            node->is_steady || (e->holds_formulas && node->operation >= CAROM_OP_NEGATE);
        const double term = is_held ? 0 : later_term(e, &series, i, k, body);
        series_at(&series, i)[k] = isfinite(term) ? term : 0;
    }
}

/* Switches */

static void watch_node(Expansion *e, const FormulaSeries *series, size_t index)
{
    const TapeNode *node = &series->nodes[index];
    const Series a = series_at(series, node->a);
    const Series own = series_at(series, index);
    const double exponent = series_at(series, node->b)[0];
    const double noise = series->noise[node->a] + LEAST_NOISE;
    if (operation_compares(node->operation)) {
        /* The step ends as it becomes a tie, or when a tie has plainly gone the other way. */
        const double sign = (own[0] == 1) == (node->operation >= CAROM_OP_GREATER) ? 1 : -1;
        const bool is_tie = sign * a[0] <= noise;
        Switch *added = switch_at_level(
            e, a, sign, is_tie ? lesser(sign * a[0], 0) - 2 * noise : noise / 2, noise);
        if (is_tie)
            added->tie = own;
    } else if (tape_is_root(series->nodes, index) &&
               (node->operation == CAROM_OP_SQRT || exponent != floor(exponent))) {
        /* The step ends at the edge of the domain. Where the operand only touches zero, as x^2
         * does, the series of its root would go on below zero, along the wrong branch. */
        (a[0] > 0 ? switch_at_zero : switch_past_zero)(e, a, 1, noise);
        switch_past_zero(e, own, 1, series->noise[index] + LEAST_NOISE);
    }
}

/* A gate is shut if it is a comparison that is false, or a multiple of one. That its series is zero
 * would not be enough, since so is that of t^20. */
static void find_shut(const FormulaSeries *series, bool *is_shut)
{
    for (size_t i = 0; i < series->count; i++) {
        const TapeNode *node = &series->nodes[i];
        is_shut[i] =
            operation_compares(node->operation)
                ? series_at(series, i)[0] == 0
                : node->is_gate && (is_shut[node->a] ||
                                    (node->operation == CAROM_OP_MULTIPLY && is_shut[node->b]));
    }
}

/* What a gate has shut off may do anything, and is not watched. */
static void add_switches(Expansion *e, const FormulaSeries *series, const Formula *formula)
{
    bool matters[MOST_NODES];
    bool is_shut[MOST_NODES];
    memset(matters, 0, series->count);
    find_shut(series, is_shut);
    for (size_t i = 0; i < 2; i++)
        matters[formula->results[i]] = matters[series->acting[i]] = true;
    for (size_t i = series->count; i-- > 0;) {
        const TapeNode *node = &series->nodes[i];
        const CaromOperation plain = operation_in_radians(node->operation);
        if (!matters[i] || node->is_steady)
            continue;
        const bool is_product = plain == CAROM_OP_MULTIPLY;
        const bool shuts_b = (is_product || plain == CAROM_OP_DIVIDE) && is_shut[node->a];
        matters[node->b] |= !shuts_b;
        matters[node->a] |= shuts_b || !is_product || !is_shut[node->b];
        /* The switches of these are in their slopes. */
        if (plain == CAROM_OP_ABS || plain == CAROM_OP_ASIN || plain == CAROM_OP_ACOS)
            matters[node->helper] = true;
        if (isfinite(series_at(series, i)[0] + series_at(series, node->a)[0]))
            watch_node(e, series, i);
    }
}

/* 1 if a tie first parts to the side that it has been given, -1 for the other, or else 0. */
static int parting_of(const Switch *tie, double reach)
{
    Polynomial below = tie->value;
    polynomial_stretch(&below, reach);
    Polynomial above = {{2 * tie->noise}};
    for (size_t k = 1; k < TERMS; k++)
        above.term[k] = -below.term[k];
    const double down = polynomial_first_root(&below);
    const double up = polynomial_first_root(&above);
    return (up < down) - (down < up);
}

bool formulas_break_ties(Expansion *e, double reach)
{
    Ties *ties = &e->ties;
    if (ties->are_given_up || !(reach > 0))
        return false;
    const size_t tried = ties->count;
    size_t borne_out = 0;
    for (const Switch *next = e->switches.items; next != ARRAY_END(e->switches); next++) {
        if (next->tie && is_reversed(e, next->tie))
            borne_out += parting_of(next, reach) > 0;
        else if (next->tie && ties->count < COUNT_OF(ties->places) && parting_of(next, reach) < 0)
            ties->places[ties->count++] = (size_t)(next->tie - e->pad.items);
    }
    if (borne_out < tried)
        *ties = (Ties){.are_given_up = true};
    return ties->count != tried;
}

static Vec terms_of(const FormulaSeries *series, const uint16_t nodes[2], size_t k)
{
    return (Vec){series_at(series, nodes[0])[k], series_at(series, nodes[1])[k]};
}

FormulaTerms formula_expand(Expansion *e, FormulaUse use)
{
    const Formula *formula = formula_of(e->space, use.formula);
    const size_t width = width_of(node_count(formula, &use));
    if (!e->probe && width * TERMS > e->pad.capacity) {
        e->pad_overrun += width * TERMS;
        return (FormulaTerms){0};
    }
    double values[2 * MOST_NODES];
    if (e->probe)
        memset(values, 0, node_count(formula, &use) * sizeof *values);
    const FormulaSeries series = e->probe ? series_in(e->space, &use, values, 1)
                                          : series_in(e->space, &use, series_room(e, width), TERMS);
    for (size_t i = 0; i < series.count && e->k == 0; i++) {
        const Rounded first = first_term(e, &series, &series.nodes[i], use.body);
        series_at(&series, i)[0] = first.value;
        series.noise[i] = first.noise;
    }
    if (e->k > 0 && !e->probe)
        add_later_terms(e, series, use.body);
    if (!(manhattan_length(terms_of(&series, formula->results, 0)) <= CAROM_LARGEST &&
          manhattan_length(terms_of(&series, series.acting, 0)) <= CAROM_LARGEST)) {
        e->broken = use.formula;
        return (FormulaTerms){0};
    }
    if (series_is_complete(e)) {
        size_t next = e->switches.count;
        if (formula->has_switches)
            add_switches(e, &series, formula);
        for (; next < e->switches.count; next++) {
            Switch *added = &e->switches.items[next];
            added->formula = use.formula;
            added->tie = use.is_derived ? NULL : added->tie; /* or it might jump unseen */
        }
        use.first = (size_t)(series.terms - e->pad.items);
        SPACE_PUSH(e->space, e->formulas, use);
    }
    return (FormulaTerms){terms_of(&series, formula->results, e->k),
                          terms_of(&series, series.acting, e->k)};
}

/* The check. A series cannot show what lies beyond its last term, such as t^20 from t = 0 or a
 * pulse that is still far off. So each node's series is compared with its true value at the end of
 * the step. One that agrees there has converged, and is trusted in between. Any other is bounded by
 * interval arithmetic. */

/* The share of its own size to which a series must agree, to count as converged. */
static const double AGREEMENT = 1e-3;
/* What a step may put wrong, in the speeds that count as rest. It must be enough to leave rest. */
static const double MOST_ERROR = 10;
/* A jump is more than this share of its scale, and a step leaves a hundredth of that. */
static const double LEAST_JUMP = 1e-7;

/* What is known of one node over a step. */
typedef struct {
    Rounded end;    /* its true value */
    Interval range; /* of its true values */
    double defect;  /* how far its series is out at the end, beyond rounding */
    double doubt;   /* how much further it may be out in between */
} Estimate;

typedef struct {
    FormulaSeries series;
    double reach;
    bool is_singular; /* it starts by dividing by zero */
    Estimate *estimates;
} Check;

static double magnitude(Interval range)
{
    return greater(fabs(range.low), fabs(range.high));
}

static Interval around(Interval range, double margin)
{
    return margin < INFINITY ? (Interval){range.low - margin, range.high + margin} : ALL_NUMBERS;
}

/* The width of the least interval that holds both. */
static double width_of_both(Interval a, Interval b)
{
    const double width = greater(a.high, b.high) - lesser(a.low, b.low);
    return isfinite(width + b.low + b.high) ? width : INFINITY;
}

/* A series taken at its word. */
static Estimate as_given(const Check *check, size_t node)
{
    const Series s = series_at(&check->series, node);
    double change = 0;
    double most = 0; /* if no terms cancelled */
    for (size_t k = ORDER - 1; k > 0 && !check->series.nodes[node].is_steady; k--) {
        change = (change + s[k]) * check->reach;
        most = (most + fabs(s[k])) * check->reach;
    }
    return (Estimate){{s[0] + change, check->series.noise[node] + PRODUCT_NOISE * most},
                      {s[0] + (change - most) / 2, s[0] + (change + most) / 2},
                      0,
                      0};
}

/* A comparison keeps its value until its switch, provided that the switch's series is right. */
static Estimate check_comparison(Estimate given, const Estimate *difference, Estimate its_series,
                                 double start)
{
    const double error = difference->defect + difference->doubt;
    const bool is_clear =
        start > 0 ? difference->range.low > 0 : start < 0 && difference->range.high < 0;
    const double allowed =
        PATH_SPEED_NOISE * magnitude(its_series.range) + its_series.end.noise + LEAST_NOISE;
    const bool is_watched = isfinite(start) && error <= allowed;
    return is_clear || is_watched ? given : (Estimate){given.end, {0, 1}, 0, 1};
}

/* How much its operands' doubt can change a node. */
static double passed_doubt(CaromOperation operation, const Estimate *a, const Estimate *b)
{
    if (a->doubt + b->doubt == 0 || operation == CAROM_OP_ADD || operation == CAROM_OP_SUBTRACT)
        return a->doubt + b->doubt;
    if (operation == CAROM_OP_MULTIPLY)
        return operation_apply(operation, a->doubt, magnitude(b->range)) +
               operation_apply(operation, b->doubt, magnitude(a->range));
    const Interval bounds =
        operation_bounds(operation, around((Interval){a->end.value, a->end.value}, a->doubt),
                         around((Interval){b->end.value, b->end.value}, b->doubt));
    return width_of_both(bounds, bounds);
}

static bool starts_at_pole(const FormulaSeries *series, const TapeNode *node)
{
    const double a = series_at(series, node->a)[0];
    const double b = series_at(series, node->b)[0];
    return (node->operation == CAROM_OP_DIVIDE && b == 0) ||
           (a == 0 &&
            (node->operation == CAROM_OP_LN || (node->operation == CAROM_OP_POWER && b < 0)));
}

/* Where a node's true values lie. Intervals cannot tell t ln t from ln t, so a step from a pole is
 * judged by its end alone. */
static Interval bounds_of(Check *check, const TapeNode *node, double end)
{
    const Estimate *a = &check->estimates[node->a];
    const bool is_singular = starts_at_pole(&check->series, node);
    const bool is_none = node->operation == CAROM_OP_DIVIDE && magnitude(a->range) == 0;
    check->is_singular |= is_singular;
    if ((is_singular || is_none) && !isnan(end))
        return (Interval){end, end};
    const Interval bounds =
        operation_bounds(node->operation, a->range, check->estimates[node->b].range);
    return (Interval){saturated(node, bounds.low), saturated(node, bounds.high)};
}

static Estimate check_node(Check *check, size_t index)
{
    const TapeNode *node = &check->series.nodes[index];
    const CaromOperation operation = node->operation;
    const Estimate given = as_given(check, index);
    if (node->is_steady || operation < CAROM_OP_SPEED)
        return given;
    const Estimate *a = &check->estimates[node->a];
    const Estimate *b = &check->estimates[node->b];
    if (operation_compares(operation))
        return check_comparison(given, a, as_given(check, node->a),
                                series_at(&check->series, node->a)[0]);

    Estimate estimate = given;
    if (operation == CAROM_OP_SPEED)
        estimate.end.value = carom_length((Vec){a->end.value, b->end.value});
    else
        estimate.end = evaluate(node, a->end, b->end);
    const double miss = fabs(estimate.end.value - given.end.value);
    estimate.defect = miss < INFINITY ? greater(miss - 4 * estimate.end.noise, 0) : INFINITY;
    if (operation == CAROM_OP_SPEED)
        return estimate;

    const bool is_linear =
        operation == CAROM_OP_ADD || operation == CAROM_OP_SUBTRACT || operation == CAROM_OP_NEGATE;
    const bool agrees =
        estimate.defect < (is_linear ? INFINITY : AGREEMENT * magnitude(given.range)) ||
        (estimate.defect == 0 && estimate.end.noise > 0);
    estimate.doubt = agrees ? passed_doubt(operation, a, b) : INFINITY;
    estimate.range = around(given.range, estimate.defect + estimate.doubt);
    if (estimate.doubt > 0) {
        estimate.range = bounds_of(check, node, estimate.end.value);
        estimate.doubt = lesser(estimate.doubt, width_of_both(estimate.range, given.range));
    } else if (node->is_under_root && series_at(&check->series, index)[0] == 0 &&
               magnitude(estimate.range) <= 2 * estimate.end.noise) {
        estimate.range = (Interval){0, 0}; /* it has not left the edge */
    }
    return estimate;
}

static void check_nodes(Check *check, double reach)
{
    check->reach = reach;
    for (size_t i = 0; i < check->series.count; i++)
        check->estimates[i] = check_node(check, i);
}

/* Whether the error in the speed is negligible. A first step from rest may be wholly wrong, as for
 * t^20, and must then be so short that nothing could ever show it. */
static bool is_accurate(const Expansion *e, const FormulaUse *use, const MotionScales *scales,
                        const Check *check)
{
    const double step = e->span * check->reach;
    const double weight = scales->is_velocity ? 1 / step : use->weight;
    const Estimate *x = &check->estimates[check->series.acting[0]];
    const Estimate *y = &check->estimates[check->series.acting[1]];
    const double error = weight * step * (x->defect + x->doubt + y->defect + y->doubt);
    const double own = weight * (magnitude(x->range) + magnitude(y->range));
    const double acceleration = scales->acceleration + own;
    const double natural_speed = sqrt(acceleration * body_of(e->space, use->body)->radius);
    const double speed = scales->speed + lesser(acceleration * step, natural_speed / MOST_ERROR) +
                         (scales->is_velocity ? 1 / MOST_ERROR : PRODUCT_NOISE) * natural_speed;
    const double bounded =
        scales->is_velocity ? INFINITY : MOST_GAIN_IN_A_TICK * (scales->speed + natural_speed);
    return error < INFINITY && natural_speed < INFINITY &&
           error <= MOST_ERROR * PATH_SPEED_NOISE * speed + lesser(own * scales->tick, bounded);
}

/* The energy that matters to a ball, or the size of a motion that a driven body could show. */
static double jump_scale(const Expansion *e, const FormulaUse *use, const MotionScales *scales)
{
    const double radius = body_of(e->space, use->body)->radius;
    return scales->is_velocity
               ? radius / NO_ROOM
               : (square(scales->speed) + scales->acceleration * radius) / use->weight;
}

static double size_at_end(const Check *check)
{
    return fabs(check->estimates[check->series.acting[0]].end.value) +
           fabs(check->estimates[check->series.acting[1]].end.value);
}

bool formula_holds(const Expansion *e, const FormulaUse *use, const MotionScales *scales,
                   double reach)
{
    enum { MUCH_SHORTER = 1 << 20 };
    const Formula *formula = formula_of(e->space, use->formula);
    Estimate estimates[MOST_NODES];
    Check check = {formula_series(e, use), .estimates = estimates};
    /* At a switch a wrong series may well agree, as at the next zero of a root. */
    if (formula->has_switches) {
        check_nodes(&check, (1 - AGREEMENT) * reach);
        if (!is_accurate(e, use, scales, &check))
            return false;
    }
    /* The very end may have no value to compare with. */
    const double margin = PATH_SPEED_NOISE * reach + scales->tick / e->span;
    check_nodes(&check, reach - lesser(margin, AGREEMENT * reach));
    if (!is_accurate(e, use, scales, &check))
        return false;
    /* The series of a potential or a position must be good enough to tell a jump by. */
    for (size_t i = 0; i < 2 && use->is_derived; i++) {
        const Estimate *result = &estimates[formula->results[i]];
        if (!(result->defect + result->doubt <=
              LEAST_JUMP / 100 * jump_scale(e, use, scales) + DBL_MIN))
            return false;
    }
    if (!check.is_singular)
        return true;
    /* The end of a long step from a true pole may look harmless. Nearer to the pole, a velocity
     * must not grow, and an acceleration must not grow as fast as the time shrinks. */
    const double most = size_at_end(&check) * (scales->is_velocity ? 2 : MUCH_SHORTER / 2.0);
    check_nodes(&check, reach / MUCH_SHORTER);
    return scales->may_be_endless || !isfinite(size_at_end(&check)) || size_at_end(&check) <= most;
}

static double size_at(const Expansion *e, const FormulaUse *use, double reach)
{
    Estimate estimates[MOST_NODES];
    Check check = {formula_series(e, use), .estimates = estimates};
    check_nodes(&check, reach);
    return size_at_end(&check);
}

bool formula_has_value(const Expansion *e, const FormulaUse *use)
{
    return isfinite(size_at(e, use, 0));
}

bool formula_is_at_pole(const Expansion *e, const FormulaUse *use)
{
    enum { SOON = 1 << 10, LATER = 1 << 20 };
    const double later = size_at(e, use, LATER);
    const double soon = size_at(e, use, SOON);
    return later > 0 && soon > 2 * later && size_at(e, use, 1) > 2 * soon;
}

/* Toward a logarithm's pole it gains as much each time that it comes so many times nearer. */
bool formula_is_unbounded(const Expansion *e, const FormulaUse *use, double tick)
{
    enum { NEARER = 1 << 9 };
    bool is_unbounded = false;
    for (int side = -1; side <= 1; side += 2) {
        const double near = side * NEARER * tick / e->span;
        const double sizes[] = {size_at(e, use, near), size_at(e, use, near * NEARER),
                                size_at(e, use, near * NEARER * NEARER)};
        is_unbounded |= sizes[1] - sizes[2] > LEAST_JUMP * sizes[1] &&
                        sizes[0] - sizes[1] > 0.9 * (sizes[1] - sizes[2]);
    }
    return is_unbounded;
}

static bool is_near_zero(const FormulaSeries *series, size_t node)
{
    return AGREEMENT * fabs(series_at(series, node)[0]) <= series->noise[node];
}

Rounded formula_surplus(const Expansion *e, const FormulaUse *use, size_t result, double expected)
{
    const FormulaSeries series = formula_series(e, use);
    const Formula *formula = formula_of(e->space, use->formula);
    const size_t node = formula->results[result];
    /* At the switch of x/abs(x), what seems to be the noise of 0/0 is a true jump. */
    bool is_at_sign = false;
    for (size_t i = 0; i < formula->value_count && formula->has_switches; i++)
        is_at_sign |= series.nodes[i].operation == CAROM_OP_DIVIDE &&
                      is_near_zero(&series, series.nodes[i].a) &&
                      is_near_zero(&series, series.nodes[i].b);
    return (Rounded){series_at(&series, node)[0] - expected,
                     is_at_sign ? 0 : MOST_ERROR * series.noise[node]};
}

bool formula_is_jump(const Expansion *e, const FormulaUse *use, Rounded surplus,
                     const MotionScales *scales)
{
    return fabs(surplus.value) > LEAST_JUMP * jump_scale(e, use, scales) + surplus.noise + DBL_MIN;
}

Vec formula_acting(const Expansion *e, const FormulaUse *use, size_t k)
{
    const FormulaSeries series = formula_series(e, use);
    return terms_of(&series, series.acting, k);
}
