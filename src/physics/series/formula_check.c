/* Each node's series is compared with its true value at the end of the step. One that agrees there
 * has converged, and is trusted in between. Any other is bounded by interval arithmetic. */
#include "physics/series/formula_check.h"

#include "physics/forces/formulas.h"

/* The share of its own size to which a series must agree, to count as converged. */
static const double AGREEMENT = 1e-3;
/* The end of a step may be a switch, where there is no value to compare with. */
static const double NEARLY_ALL = 0.999;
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
} Verdict;

typedef struct {
    FormulaSeries series;
    double reach;
    bool is_singular; /* it starts by dividing by zero */
    Verdict *verdicts;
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
static Verdict as_given(const Check *check, size_t node)
{
    const Series s = series_at(&check->series, node);
    double change = 0;
    double most = 0; /* if no terms cancelled */
    for (size_t k = ORDER - 1; k > 0 && !check->series.nodes[node].is_steady; k--) {
        change = (change + s[k]) * check->reach;
        most = (most + fabs(s[k])) * check->reach;
    }
    return (Verdict){{s[0] + change, check->series.noise[node] + PRODUCT_NOISE * most},
                     {s[0] + (change - most) / 2, s[0] + (change + most) / 2},
                     0,
                     0};
}

/* A comparison keeps its value until its switch, provided that the switch's series is right. */
static Verdict judge_comparison(Verdict given, const Verdict *difference, Verdict its_series,
                                double start)
{
    const double error = difference->defect + difference->doubt;
    const bool is_clear =
        start > 0 ? difference->range.low > 0 : start < 0 && difference->range.high < 0;
    const double allowed =
        PATH_SPEED_NOISE * magnitude(its_series.range) + its_series.end.noise + LEAST_NOISE;
    const bool is_watched = isfinite(start) && error <= allowed;
    return is_clear || is_watched ? given : (Verdict){given.end, {0, 1}, 0, 1};
}

/* How much its operands' doubt can change a node. */
static double passed_doubt(CaromOperation operation, const Verdict *a, const Verdict *b)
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
    const Verdict *a = &check->verdicts[node->a];
    const bool is_singular = starts_at_pole(&check->series, node);
    const bool is_none = node->operation == CAROM_OP_DIVIDE && magnitude(a->range) == 0;
    check->is_singular |= is_singular;
    if ((is_singular || is_none) && !isnan(end))
        return (Interval){end, end};
    const Interval bounds =
        operation_bounds(node->operation, a->range, check->verdicts[node->b].range);
    return (Interval){saturated(node, bounds.low), saturated(node, bounds.high)};
}

static Verdict judge(Check *check, size_t index)
{
    const TapeNode *node = &check->series.nodes[index];
    const CaromOperation operation = node->operation;
    const Verdict given = as_given(check, index);
    if (node->is_steady || operation < CAROM_OP_SPEED)
        return given;
    const Verdict *a = &check->verdicts[node->a];
    const Verdict *b = &check->verdicts[node->b];
    if (operation_compares(operation))
        return judge_comparison(given, a, as_given(check, node->a),
                                series_at(&check->series, node->a)[0]);

    Verdict verdict = given;
    if (operation == CAROM_OP_SPEED)
        verdict.end.value = carom_length((Vec){a->end.value, b->end.value});
    else
        verdict.end = formula_evaluate(node, a->end, b->end);
    const double miss = fabs(verdict.end.value - given.end.value);
    verdict.defect = miss < INFINITY ? greater(miss - 4 * verdict.end.noise, 0) : INFINITY;
    if (operation == CAROM_OP_SPEED)
        return verdict;

    const bool is_linear =
        operation == CAROM_OP_ADD || operation == CAROM_OP_SUBTRACT || operation == CAROM_OP_NEGATE;
    const bool agrees =
        verdict.defect < (is_linear ? INFINITY : AGREEMENT * magnitude(given.range)) ||
        (verdict.defect == 0 && verdict.end.noise > 0);
    verdict.doubt = agrees ? passed_doubt(operation, a, b) : INFINITY;
    verdict.range = around(given.range, verdict.defect + verdict.doubt);
    if (verdict.doubt > 0) {
        verdict.range = bounds_of(check, node, verdict.end.value);
        verdict.doubt = lesser(verdict.doubt, width_of_both(verdict.range, given.range));
    } else if (node->is_under_root && series_at(&check->series, index)[0] == 0 &&
               magnitude(verdict.range) <= 2 * verdict.end.noise) {
        verdict.range = (Interval){0, 0}; /* it has not left the edge */
    }
    return verdict;
}

static void judge_all(Check *check, double reach)
{
    check->reach = reach;
    for (size_t i = 0; i < check->series.count; i++)
        check->verdicts[i] = judge(check, i);
}

/* Whether the error in the speed is negligible. */
static bool is_accurate(const Expansion *e, const FormulaUse *use, const MotionScales *scales,
                        const Check *check)
{
    const double step = e->span * check->reach;
    const double weight = scales->is_velocity ? 1 / step : use->weight;
    const Verdict *x = &check->verdicts[check->series.acting[0]];
    const Verdict *y = &check->verdicts[check->series.acting[1]];
    const double error = weight * step * (x->defect + x->doubt + y->defect + y->doubt);
    const double acceleration = weight * (magnitude(x->range) + magnitude(y->range));
    const double natural_speed =
        sqrt((scales->acceleration + acceleration) * body_of(e->space, use->body)->radius);
    const double bounded =
        scales->is_velocity ? INFINITY : MOST_GAIN_IN_A_TICK * (scales->speed + natural_speed);
    return error < INFINITY && natural_speed < INFINITY &&
           error <= MOST_ERROR * (PATH_SPEED_NOISE * scales->speed + SPEED_NOISE * natural_speed) +
                        lesser(acceleration * scales->tick, bounded);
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
    return fabs(check->verdicts[check->series.acting[0]].end.value) +
           fabs(check->verdicts[check->series.acting[1]].end.value);
}

bool formula_holds(const Expansion *e, const FormulaUse *use, const MotionScales *scales,
                   double reach)
{
    enum { MUCH_SHORTER = 1 << 20 };
    const Formula *formula = formula_of(e->space, use->formula);
    Verdict verdicts[MOST_NODES];
    Check check = {formula_series(e, use), .verdicts = verdicts};
    judge_all(&check, NEARLY_ALL * reach);
    if (!is_accurate(e, use, scales, &check))
        return false;
    /* The series of a potential or a position must be good enough to tell a jump by. */
    for (size_t i = 0; i < 2 && use->is_derived; i++) {
        const Verdict *result = &verdicts[formula->results[i]];
        if (!(result->defect + result->doubt <=
              LEAST_JUMP / 100 * jump_scale(e, use, scales) + DBL_MIN))
            return false;
    }
    if (!check.is_singular)
        return true;
    /* The end of a long step from a true pole may look harmless. Nearer to the pole, a velocity
     * must not grow, and an acceleration must not grow as fast as the time shrinks. */
    const double most = size_at_end(&check) * (scales->is_velocity ? 2 : MUCH_SHORTER / 2.0);
    judge_all(&check, reach / MUCH_SHORTER);
    return scales->may_be_endless || !isfinite(size_at_end(&check)) || size_at_end(&check) <= most;
}

static double size_at(const Expansion *e, const FormulaUse *use, double reach)
{
    Verdict verdicts[MOST_NODES];
    Check check = {formula_series(e, use), .verdicts = verdicts};
    judge_all(&check, reach);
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

double formula_tail(const Expansion *e, const FormulaUse *use)
{
    const FormulaSeries series = formula_series(e, use);
    double tail = 0;
    for (size_t i = 0; i < 2; i++)
        tail += fabs(series_at(&series, series.acting[i])[ORDER - 2]) +
                fabs(series_at(&series, series.acting[i])[ORDER - 1]);
    return use->weight * tail;
}

bool formula_has_jumped(const Expansion *e, const FormulaUse *use, size_t result, double expected,
                        const MotionScales *scales)
{
    const FormulaSeries series = formula_series(e, use);
    const size_t node = formula_of(e->space, use->formula)->results[result];
    return fabs(series_at(&series, node)[0] - expected) >
           LEAST_JUMP * jump_scale(e, use, scales) + MOST_ERROR * series.noise[node] + DBL_MIN;
}
