#include "scene/expressions/expression.h"

#include "scene/expressions/totals.h"

enum { EVALUATION_WORK = 6 }; /* in the engine's units */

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

bool term_can_be_forecast(const Term *term)
{
    static const bool OF_MOTION[QUANTITIES] = {
        [QUANTITY_X] = true,       [QUANTITY_Y] = true,       [QUANTITY_VX] = true,
        [QUANTITY_VY] = true,      [QUANTITY_SPEED] = true,   [QUANTITY_PX] = true,
        [QUANTITY_PY] = true,      [QUANTITY_M] = true,       [QUANTITY_R] = true,
        [QUANTITY_KINETIC] = true, [QUANTITY_MOMENTUM] = true};
    if (term->kind != TERM_QUANTITY)
        return term->kind == TERM_NUMBER || term->kind == TERM_OPERATION;
    return term->owner.number == 0 ? term->quantity == QUANTITY_T
                                   : term->owner.kind == OBJECT_BALL && OF_MOTION[term->quantity];
}

static double read_ahead(const Term *term, const Model *model, double ahead)
{
    if (term->quantity == QUANTITY_T)
        return model_time(model) + ahead;
    CaromBall ball = model_ball(model, names_locate(&model->scene, term->owner).first);
    const Vec mean_velocity = carom_add_scaled(ball.velocity, ball.acceleration, ahead / 2);
    ball.position = carom_add_scaled(ball.position, mean_velocity, ahead);
    ball.velocity = carom_add_scaled(ball.velocity, ball.acceleration, ahead);
    return readings_of_ball(ball).of[term->quantity];
}

static Evaluation read_leaf(Probe *probe, const Term *term)
{
    if (term->kind == TERM_READOUT)
        return read_readout(term, probe->model);
    if (probe->is_forecast) {
        const double value = read_ahead(term, probe->model, probe->ahead);
        return (Evaluation){value, fabs(value), 0};
    }
    Evaluation result;
    if (running_totals_read(probe->totals, term, probe->model, &result))
        return result;
    probe->work += quantity_is_sum(term->owner, term->quantity) * probe->model->scene.ball_count;
    result = read_quantity(term, probe->model);
    if (!probe->is_readout)
        result.scale =
            greater(quantity_skin_scale(probe->model, term->owner, term->quantity), result.scale);
    return result;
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
static Evaluation probe_read(Probe *probe, const Term *term, size_t *slot, Subexpressions *parts)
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
static Evaluation evaluate(Probe *probe, Subexpressions *parts)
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
    if (self->is_forecast)
        self->ahead = time - model_time(self->model);
    else
        carom_world_coast(self->model->world, time);
    self->work += EVALUATION_WORK;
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
    Probe probe = {followed->expression.terms,
                   followed->expression.count,
                   model,
                   .sizes = &state->sizes,
                   .totals = model->window.is_open ? &model->totals : NULL,
                   .is_readout = true};
    ReadoutVisitor visitor = {state, followed->summary};
    const bool is_done = sample_stretch(&(Sampler){probe_evaluate, &probe, visit_readout, &visitor,
                                                   most_pieces, readout_aim(followed->summary)},
                                        times.low, times.high);
    carom_world_coast(model->world, now);
    *work += probe.work;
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
