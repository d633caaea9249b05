#include "scene/expressions/expression.h"

#include "scene/data/names.h"
#include "scene/model/chamber.h"

/* As a share of a total's scale. */
static const double AGREEMENT = 1e-12;

static void add_velocity(Sums *sums, double mass, Vec velocity, double sign)
{
    sums->kinetic += sign * mass * carom_dot(velocity, velocity) / 2;
    sums->speeds += sign * carom_length(velocity);
    sums->momentum = carom_add_scaled(sums->momentum, velocity, sign * mass);
}

/* In free flight, the centre of mass follows a parabola. */
static Sums sums_now(Sums sums, const Model *model)
{
    const Vec gravity = model->scene.settings.gravity;
    const double elapsed = model_time(model) - sums.time;
    const Vec mean_momentum = carom_add_scaled(sums.momentum, gravity, sums.mass * elapsed / 2);
    sums.time = model_time(model);
    sums.kinetic += carom_dot(gravity, mean_momentum) * elapsed;
    sums.moment = carom_add_scaled(sums.moment, mean_momentum, elapsed);
    sums.momentum = carom_add_scaled(sums.momentum, gravity, sums.mass * elapsed);
    return sums;
}

static double value_of(const RunningTotal *total, Sums sums, const Model *model)
{
    const double count = (double)total->balls.count;
    const double potential = -carom_dot(model->scene.settings.gravity, sums.moment);
    const Vec centre = carom_div(sums.moment, sums.mass);
    if (total->quantity == QUANTITY_AREA || total->quantity == QUANTITY_PRESSURE) {
        const double area = chamber_around(&model->scene, model->world, centre).area;
        return total->quantity == QUANTITY_AREA ? area : sums.kinetic / area;
    }
    const Readings readings = {{
        [QUANTITY_KINETIC] = sums.kinetic,
        [QUANTITY_POTENTIAL] = potential,
        [QUANTITY_MECHANICAL] = sums.kinetic + potential,
        [QUANTITY_LOST] = sums.lost,
        [QUANTITY_WORK] = sums.gained + sums.lost,
        [QUANTITY_HEAT] = sums.gained + sums.lost,
        [QUANTITY_TEMPERATURE] = sums.kinetic / count / BOLTZMANN,
        [QUANTITY_SPEED] = sums.speeds / count,
        [QUANTITY_X] = centre.x,
        [QUANTITY_Y] = centre.y,
        [QUANTITY_VX] = sums.momentum.x / sums.mass,
        [QUANTITY_VY] = sums.momentum.y / sums.mass,
        [QUANTITY_PX] = sums.momentum.x,
        [QUANTITY_PY] = sums.momentum.y,
    }};
    return readings.of[total->quantity];
}

static RunningTotal total_of(const Term *term, const Model *model)
{
    const Range balls = term->owner.number == 0 ? (Range){0, model->scene.ball_count}
                                                : names_locate(&model->scene, term->owner);
    RunningTotal total = {term->owner, term->quantity, balls, .sums.time = model_time(model)};
    Sums sizes = {.mass = 0}; /* the same sums with nothing cancelling, which set the rounding */
    for (size_t i = balls.first; i < balls.first + balls.count; i++) {
        const CaromBall ball = model_ball(model, i);
        const double distance = manhattan_length(ball.position);
        const double speed = manhattan_length(ball.velocity);
        total.sums.mass += ball.mass;
        total.sums.moment = carom_add_scaled(total.sums.moment, ball.position, ball.mass);
        add_velocity(&total.sums, ball.mass, ball.velocity, 1);
        sizes.moment = carom_add_scaled(sizes.moment, (Vec){distance, distance}, ball.mass);
        add_velocity(&sizes, ball.mass, (Vec){speed, speed}, 1);
    }
    sizes.mass = total.sums.mass;
    sizes.lost = total.sums.kinetic;
    const double value = quantity_read(model, term->owner, term->quantity);
    total.offset = value - value_of(&total, total.sums, model);
    total.scale = greater(fabs(value_of(&total, sizes, model)), fabs(value));
    return total;
}

RunningTotals running_totals_begin(const Expression *expression, const Model *model)
{
    RunningTotals totals = {.count = 0};
    for (size_t i = 0; i < expression->count && totals.count < COUNT_OF(totals.of); i++) {
        const Term *term = &expression->terms[i];
        if (term->kind == TERM_QUANTITY && quantity_is_sum(term->owner, term->quantity) &&
            term->quantity != QUANTITY_IMPULSE)
            totals.of[totals.count++] = total_of(term, model);
    }
    return totals;
}

static void take_impact(RunningTotal *total, const CaromImpact *impact, const Model *model)
{
    const size_t balls[] = {impact->ball,
                            impact->other_kind == CAROM_BALL ? impact->other : SIZE_MAX};
    Sums *sums = &total->sums;
    *sums = sums_now(*sums, model);
    sums->gained -= sums->kinetic;
    for (size_t i = 0; i < COUNT_OF(balls); i++) {
        if (balls[i] < total->balls.first || balls[i] >= total->balls.first + total->balls.count)
            continue;
        const double mass = model_ball(model, balls[i]).mass;
        add_velocity(sums, mass, impact->before[i], -1);
        add_velocity(sums, mass, impact->after[i], 1);
    }
    sums->gained += sums->kinetic;
    sums->lost += impact->lost;
}

void running_totals_take_impacts(RunningTotals *totals, const Model *model)
{
    for (size_t index = 0; index < model_impact_count(model); index++) {
        const CaromImpact impact = model_impact(model, index);
        for (size_t i = 0; i < totals->count; i++)
            take_impact(&totals->of[i], &impact, model);
    }
}

static Evaluation read_total(const RunningTotal *total, const Model *model)
{
    const double value = total->offset + value_of(total, sums_now(total->sums, model), model);
    return (Evaluation){value, greater(total->scale, fabs(value)), 0};
}

/* Returns false if this term is not one that is kept. */
static bool running_totals_read(const RunningTotals *totals, const Term *term, const Model *model,
                                Evaluation *result)
{
    for (const RunningTotal *total = totals->of; total < totals->of + totals->count; total++) {
        if (total->quantity == term->quantity && reference_equal(total->owner, term->owner)) {
            *result = read_total(total, model);
            return true;
        }
    }
    return false;
}

bool running_totals_are_right(const RunningTotals *totals, const Model *model)
{
    for (const RunningTotal *total = totals->of; total < totals->of + totals->count; total++) {
        const Evaluation kept = read_total(total, model);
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
        return fabs(right.value) <= POLE * right.scale;
    if (term->operation == CAROM_OP_POWER)
        return right.value < 0 && fabs(left.value) <= POLE * left.scale;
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
    if (term_is_comparison(term)) {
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
    return (Evaluation){value, greater(scale, fabs(value)), left.angles + right.angles};
}

static Evaluation read_quantity(const Term *term, const Model *model)
{
    const Reference owner = term->owner;
    const double value = term->source.number > 0 ? quantity_read_force(model, term)
                                                 : quantity_read(model, owner, term->quantity);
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
    if (term_is_comparison(term))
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
    const bool is_readout = term->kind == TERM_READOUT;
    PartRole role = is_readout ? PART_ARGUMENT : PART_QUANTITY;
    Evaluation result;
    if (is_readout || !probe->totals ||
        !running_totals_read(probe->totals, term, probe->model, &result))
        result = (is_readout ? read_readout : read_quantity)(term, probe->model);
    result.scale = *size = greater(result.scale, *size);
    if (!is_readout && term->quantity == QUANTITY_ANGLE) {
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
        } else if (term->kind != TERM_NUMBER && parts) {
            result = probe_read(probe, term, &slot, parts);
        } else if (term->kind != TERM_NUMBER) {
            result =
                (term->kind == TERM_READOUT ? read_readout : read_quantity)(term, probe->model);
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
    const bool is_done =
        sample_stretch(&(Sampler){probe_evaluate, &probe, visit_readout, &visitor, most_pieces},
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
