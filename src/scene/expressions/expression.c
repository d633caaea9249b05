#include "scene/expressions/expression.h"

/* As a share of a total's scale. */
static const double AGREEMENT = 1e-12;

/* Brings it to the present. In free flight, the centre of mass follows a parabola. */
static void coast(RunningTotal *total, const Model *model)
{
    Sums *sums = &total->sums;
    const Vec gravity = model->scene.settings.gravity;
    const double elapsed = model_time(model) - total->time;
    const Vec mean_momentum = carom_add_scaled(sums->momentum, gravity, sums->mass * elapsed / 2);
    total->time = model_time(model);
    sums->kinetic += carom_dot(gravity, mean_momentum) * elapsed;
    sums->moment = carom_add_scaled(sums->moment, mean_momentum, elapsed);
    sums->momentum = carom_add_scaled(sums->momentum, gravity, sums->mass * elapsed);
}

static Evaluation read_total(RunningTotal total, const Model *model)
{
    coast(&total, model);
    double value =
        sums_read(model, total.sums,
                  total.quantity == QUANTITY_MECHANICAL ? QUANTITY_KINETIC : total.quantity);
    if (total.quantity == QUANTITY_POTENTIAL || total.quantity == QUANTITY_MECHANICAL)
        value -= carom_dot(model->scene.settings.gravity, total.sums.moment);
    else if (total.quantity >= QUANTITY_LOST && total.quantity <= QUANTITY_HEAT)
        value = total.lost + (total.quantity == QUANTITY_LOST ? 0 : total.gained);
    value += total.offset;
    return (Evaluation){value, greater(total.scale, fabs(value)), 0};
}

static RunningTotal total_of(const Term *term, const Model *model)
{
    const Range balls = balls_of(model, term->owner);
    const double value = quantity_of_term(model, term);
    RunningTotal total = {term->owner, term->quantity, balls, sums_over(model, balls, false),
                          .time = model_time(model)};
    RunningTotal sizes = total;
    sizes.sums = sums_over(model, balls, true);
    sizes.lost = total.sums.kinetic;
    total.offset = value - read_total(total, model).value;
    total.scale = greater(read_total(sizes, model).scale, fabs(value));
    return total;
}

RunningTotals running_totals_begin(const Expression *expression, const Model *model)
{
    RunningTotals totals = {.count = 0};
    for (size_t i = 0; i < expression->count && totals.count < COUNT_OF(totals.of); i++) {
        const Term *term = &expression->terms[i];
        if (term->kind == TERM_QUANTITY && quantity_is_sum(term->owner, term->quantity) &&
            term->quantity != QUANTITY_IMPULSE && term->quantity != QUANTITY_WALL_PRESSURE)
            totals.of[totals.count++] = total_of(term, model);
    }
    return totals;
}

static void take_impact(RunningTotal *total, const CaromImpact *impact, const Model *model)
{
    const size_t balls[] = {impact->ball,
                            impact->other_kind == CAROM_BALL ? impact->other : SIZE_MAX};
    coast(total, model);
    const double mass = total->sums.mass;
    total->gained -= total->sums.kinetic;
    for (size_t i = 0; i < COUNT_OF(balls); i++) {
        if (balls[i] < total->balls.first || balls[i] >= total->balls.first + total->balls.count)
            continue;
        const double own = model_ball(model, balls[i]).mass;
        sums_add(&total->sums, -own, (Vec){0, 0}, impact->before[i]);
        sums_add(&total->sums, own, (Vec){0, 0}, impact->after[i]);
    }
    total->sums.mass = mass; /* with no rounding */
    total->gained += total->sums.kinetic;
    total->lost += impact->lost;
}

void running_totals_take_impacts(RunningTotals *totals, const Model *model)
{
    for (size_t index = 0; index < model_impact_count(model); index++) {
        const CaromImpact impact = model_impact(model, index);
        for (size_t i = 0; i < totals->count; i++)
            take_impact(&totals->of[i], &impact, model);
    }
}

bool running_totals_are_right(const RunningTotals *totals, const Model *model)
{
    for (const RunningTotal *total = totals->of; total < totals->of + totals->count; total++) {
        const Evaluation kept = read_total(*total, model);
        const double value = quantity_read(model, total->owner, total->quantity);
        if (!(fabs(value - kept.value) <= AGREEMENT * kept.scale))
            return false;
    }
    return true;
}

/* A divisor this near to zero, as a share of its scale, is at a pole. */
static const double POLE = 1e-9;
/* The share of its scale by which an operand is moved, to see how much its rounding matters. */
static const double NUDGE = 1e-11;

static bool is_at_pole(const Term *term, Evaluation left, Evaluation right, double value)
{
    if (term->operation == CAROM_OP_DIVIDE)
        return fabs(right.value) < POLE * right.scale;
    if (term->operation == CAROM_OP_POWER)
        return right.value < 0 && fabs(left.value) < POLE * left.scale;
    return (term->operation == CAROM_OP_TAN || term->operation == CAROM_OP_TAN_DEGREES) &&
           fabs(value) > 1 / POLE;
}

/* A sum is as uncertain as its larger part, and anything else passes on what its operands have. */
static Evaluation operate(const Term *term, Evaluation left, Evaluation right)
{
    const bool is_function = term_operands(term) == 1;
    const double value =
        operation_apply(term->operation, is_function ? right.value : left.value, right.value);
    double scale = greater(left.scale, right.scale);
    if (operation_compares(term->operation)) {
        scale = 1;
    } else if (term->operation == CAROM_OP_MULTIPLY) {
        scale = greater(greater(left.scale * fabs(right.value), right.scale * fabs(left.value)),
                        NUDGE * left.scale * right.scale);
    } else if (term->operation == CAROM_OP_DIVIDE) {
        scale = greater(left.scale, right.scale * fabs(value)) / fabs(right.value);
    } else if (term->operation == CAROM_OP_POWER ||
               (is_function && term->operation != CAROM_OP_NEGATE)) {
        const double argument = is_function ? right.value + NUDGE * right.scale
                                            : left.value + copysign(NUDGE * left.scale, left.value);
        const double nudged = operation_apply(term->operation, argument, right.value);
        scale = term->operation == CAROM_OP_ABS ? scale : fabs(nudged - value) / NUDGE;
    }
    return (Evaluation){value, greater(isfinite(scale) ? scale : 0, fabs(value)),
                        left.angles + right.angles};
}

static Evaluation read_quantity(const Term *term, const Model *model)
{
    const Reference owner = term->owner;
    const double value = quantity_of_term(model, term);
    if (term->quantity != QUANTITY_ANGLE)
        return (Evaluation){value,
                            greater(quantity_parts(model, owner, term->quantity), fabs(value)), 0};
    const double factor = scene_is_in_radians(&model->scene) ? PI / 180 : 1;
    return (Evaluation){value * factor, fabs(value) * factor, value};
}

static Evaluation read_readout(const Term *term, const Model *model)
{
    if (term->index >= model->script->symbols.readouts.count ||
        (term->index >= model->readouts.count && model_lacks_readouts(model)))
        return (Evaluation){NAN, 0, 0};
    const ReadoutState state = readout_now(model, term->index);
    return readout_value(&state, model->script->symbols.readouts.items[term->index].summary);
}

static Evaluation read_leaf(const Probe *probe, const Term *term)
{
    if (term->kind == TERM_READOUT)
        return read_readout(term, probe->model);
    for (size_t i = 0; probe->totals && i < probe->totals->count; i++)
        if (probe->totals->of[i].quantity == term->quantity &&
            reference_equal(probe->totals->of[i].owner, term->owner))
            return read_total(probe->totals->of[i], probe->model);
    return read_quantity(term, probe->model);
}

static Subexpression *add_part(Subexpressions *parts, PartRole role, Evaluation of)
{
    _Static_assert(MOST_PARTS > 2 * EXPRESSION_MOST_TERMS, "two for each term, and the whole");
    parts->of[parts->count] =
        (Subexpression){role, isfinite(of.value) ? of.value : NAN, of.scale, NULL};
    return &parts->of[parts->count++];
}

/* Sums and products are as smooth as their operands, so they need no parts of their own. */
static void add_operation(Subexpressions *parts, const Term *term, Evaluation left,
                          Evaluation right, Evaluation result)
{
    if (term->operation == CAROM_OP_NEGATE || term->operation == CAROM_OP_ADD ||
        term->operation == CAROM_OP_SUBTRACT || term->operation == CAROM_OP_MULTIPLY)
        return;
    if (operation_compares(term->operation))
        right = (Evaluation){left.value - right.value, greater(left.scale, right.scale), 0};
    else if (term->operation == CAROM_OP_POWER)
        add_part(parts, PART_ARGUMENT, left);
    else if (term->operation == CAROM_OP_DIVIDE) /* which is a product with the reciprocal */
        result = (Evaluation){is_at_pole(term, left, right, 0) ? NAN : 1 / right.value,
                              right.scale / square(right.value), 0};
    add_part(parts, PART_ARGUMENT, right);
    add_part(parts, PART_RESULT, result);
}

/* An angle turns round in no time where its vector passes through zero, and its rounding grows on
 * the way. So the vector's length is a part too. */
static void add_length(const Probe *probe, Term term, Evaluation *angle, double *size,
                       Subexpressions *parts)
{
    static const double MOST_MAGNIFICATION = 2e8;
    const double radian = scene_is_in_radians(&probe->model->scene) ? 1 : 180 / PI;
    term.quantity = term.owner.kind == OBJECT_BALL ? QUANTITY_SPEED : QUANTITY_LENGTH;
    Evaluation length = read_quantity(&term, probe->model);
    length.scale = *size = greater(length.scale, *size);
    add_part(parts, PART_QUANTITY, length)->size = size;
    const double magnification = length.value > 0 ? length.scale / length.value : 1;
    angle->scale = greater(angle->scale, radian * lesser(magnification, MOST_MAGNIFICATION));
    angle->angles = magnification < MOST_MAGNIFICATION ? angle->angles : NAN;
}

/* `slot` is the next free one of the probe's sizes. */
static Evaluation probe_read(const Probe *probe, const Term *term, size_t *slot,
                             Subexpressions *parts)
{
    const size_t last_slot = COUNT_OF(probe->sizes->of) - 2;
    double *size = &probe->sizes->of[*slot < last_slot ? *slot : last_slot];
    *slot += term->quantity == QUANTITY_ANGLE ? 2 : 1;
    PartRole role = term->kind == TERM_READOUT ? PART_ARGUMENT : PART_QUANTITY;
    Evaluation result = read_leaf(probe, term);
    result.scale = *size = greater(result.scale, *size);
    if (term->quantity == QUANTITY_ANGLE) {
        role = PART_ANGLE;
        add_length(probe, *term, &result, size + 1, parts);
    }
    add_part(parts, role, result)->size = size;
    return result;
}

/* `parts` is NULL unless the probe is being followed through time. */
static Evaluation evaluate(const Probe *probe, Subexpressions *parts)
{
    static const Evaluation NOTHING = {NAN, 0, 0};
    const Term *const end = probe->terms + probe->count;
    Evaluation stack[EXPRESSION_MOST_TERMS];
    size_t depth = 0;
    size_t slot = 0;
    for (const Term *term = probe->terms; term < end && term_operands(term) <= depth; term++) {
        const size_t operands = term_operands(term);
        Evaluation result = {term->number, fabs(term->number), 0};
        depth -= operands;
        if (operands > 0) {
            const Evaluation left = operands == 2 ? stack[depth] : (Evaluation){0, 0, 0};
            const Evaluation right = stack[depth + operands - 1];
            result = operate(term, left, right);
            if (parts) {
                result = is_at_pole(term, left, right, result.value) ? NOTHING : result;
                add_operation(parts, term, left, right, result);
            }
        } else if (term->kind != TERM_NUMBER) {
            result = parts ? probe_read(probe, term, &slot, parts) : read_leaf(probe, term);
        }
        stack[depth++] = result;
    }
    return depth > 0 && isfinite(stack[0].value) ? stack[0] : NOTHING;
}

Evaluation expression_evaluate(const Expression *expression, const Model *model)
{
    return evaluate(&(Probe){expression->terms, expression->count, .model = model}, NULL);
}

MarkPoints mark_points(const Model *model, const SceneMark *mark)
{
    const Statement *statement = mark->statement;
    MarkPoints points = {.count = statement->point_count};
    for (size_t i = 0; i < points.count; i++) {
        Expression x;
        Expression y;
        statement_part(statement, &statement->values.items[i], 0, &x);
        statement_part(statement, &statement->values.items[i], 1, &y);
        points.at[i] =
            (Vec){expression_evaluate(&x, model).value, expression_evaluate(&y, model).value};
        points.owners[i] = statement_owner(statement, &statement->values.items[i]);
    }
    return points;
}

double leaf_value(const Model *model, const Term *leaf)
{
    return evaluate(&(Probe){leaf, 1, .model = model}, NULL).value;
}

Evaluation probe_evaluate(void *probe, double time, Subexpressions *parts)
{
    Probe *self = probe;
    carom_world_coast(self->model->world, time);
    self->evaluations++;
    parts->count = 0;
    Evaluation whole = evaluate(self, parts);
    whole.scale = greater(whole.scale, self->sizes->whole);
    if (self->count > 1 || parts->count == 0)
        add_part(parts, PART_ARGUMENT, whole);
    return whole;
}

typedef struct {
    ReadoutState *state;
    Summary summary;
} ReadoutVisitor;

static void visit_readout(void *context, const CurvePoint *sample)
{
    const ReadoutVisitor *visitor = context;
    readout_visit(visitor->state, visitor->summary, sample);
}

bool readout_follow(const Model *model, size_t readout, ReadoutState *state, Interval times,
                    size_t most_pieces, uint64_t *work)
{
    const Readout *followed = &model->script->symbols.readouts.items[readout];
    const double now = model_time(model);
    Probe probe = {followed->expression.terms, followed->expression.count, model,
                   .sizes = &state->sizes};
    ReadoutVisitor visitor = {state, followed->summary};
    const bool is_done = sample_stretch(&(Sampler){probe_evaluate, &probe, visit_readout, &visitor,
                                                   most_pieces, readout_aim(followed->summary)},
                                        times.low, times.high);
    carom_world_coast(model->world, now);
    *work += probe.evaluations * expression_cost(&followed->expression, model);
    return is_done;
}

/* The model keeps the state at the start of its window, and the rest is followed now. */
ReadoutState readout_now(const Model *model, size_t readout)
{
    const double now = model_time(model);
    const double start = model->window.is_open ? lesser(model->window.start, now) : now;
    ReadoutState state = readout < model->readouts.count ? model->readouts.items[readout].now
                                                         : (ReadoutState){.has_value = false};
    readout_follow(model, readout, &state, (Interval){start, now}, SIZE_MAX, &(uint64_t){0});
    return state;
}

size_t expression_sums(const Expression *expression)
{
    size_t sums = 0;
    for (const Term *term = expression->terms; term < expression->terms + expression->count; term++)
        sums += term->kind == TERM_QUANTITY && quantity_is_sum(term->owner, term->quantity);
    return sums;
}
