#include "scene/expressions/expression.h"

#include "scene/data/names.h"

/* A divisor this near to zero, as a share of its scale, is at a pole. */
static const double POLE = 1e-9;
/* The share of its scale by which an operand is moved, to see how much its rounding matters. */
static const double NUDGE = 1e-11;

static bool is_at_pole(const Term *term, Evaluation left, Evaluation right, double value)
{
    if (term->operation == OP_DIVIDE)
        return fabs(right.value) <= POLE * right.scale;
    if (term->operation == OP_POWER)
        return right.value < 0 && fabs(left.value) <= POLE * left.scale;
    return term->operation == OP_TAN && fabs(value) > 1 / POLE;
}

/* A sum is as uncertain as its larger part, and anything else passes on what its operands have. */
static Evaluation operate(const Term *term, Evaluation left, Evaluation right, const Scene *scene)
{
    const bool is_in_radians = scene_is_in_radians(scene);
    const double value = term_apply(term, left.value, right.value, is_in_radians);
    double scale = greater(left.scale, right.scale);
    if (term_is_comparison(term)) {
        scale = 1;
    } else if (term->operation == OP_MULTIPLY) {
        scale = greater(greater(left.scale * fabs(right.value), right.scale * fabs(left.value)),
                        NUDGE * left.scale * right.scale);
    } else if (term->operation == OP_DIVIDE) {
        scale = greater(left.scale, right.scale * fabs(value)) / fabs(right.value);
    } else if (term->operation == OP_POWER ||
               (term->operation > OP_NEGATE && term->operation < OP_ADD)) {
        const bool is_power = term->operation == OP_POWER;
        const double nudged =
            term_apply(term, left.value + copysign(NUDGE * left.scale, left.value),
                       right.value + (is_power ? 0 : NUDGE * right.scale), is_in_radians);
        scale = term->operation == OP_ABS ? scale : fabs(nudged - value) / NUDGE;
    }
    return (Evaluation){value, greater(scale, fabs(value)), left.angles + right.angles};
}

static Evaluation read_quantity(const Term *term, const Model *model)
{
    const Script *script = model->script;
    Reference owner = term->owner;
    if (script->events.count > 0 && term->name_hash != 0 &&
        owner.number > script->start.last_number[owner.kind] &&
        (!names_find_hashed(&model->scene, term->name_hash, &owner) ||
         owner.kind != term->owner.kind))
        return (Evaluation){NAN, 0, 0};
    const double value = quantity_read(model, owner, term->quantity);
    if (term->quantity != QUANTITY_ANGLE)
        return (Evaluation){value,
                            greater(quantity_parts(model, owner, term->quantity), fabs(value)), 0};
    const double factor = scene_is_in_radians(&model->scene) ? PI / 180 : 1;
    return (Evaluation){value * factor, fabs(value) * factor, value};
}

/* The gauge stands at the start of the model's window, and the rest is followed now. */
static Evaluation read_readout(const Term *term, const Model *model)
{
    const double now = model_time(model);
    const bool is_kept = term->readout < model->gauges.count;
    if (term->readout >= model->script->readouts.count || (!is_kept && model_lacks_readouts(model)))
        return (Evaluation){NAN, 0, 0};
    ReadoutState gauge =
        is_kept ? model->gauges.items[term->readout].now : (ReadoutState){.has_value = false};
    expression_gauge(model, term->readout, &gauge,
                     model->window.is_open ? lesser(model->window.start, now) : now, now);
    return gauge_read(&gauge, model->script->readouts.items[term->readout].summary);
}

/* With `sizes`, it is for a survey. */
static Evaluation evaluate(const Term *terms, size_t count, const Model *model, Sizes *sizes)
{
    static const Evaluation NOTHING = {NAN, 0, 0};
    Evaluation stack[EXPRESSION_MOST_TERMS];
    size_t depth = 0;
    size_t leaves = 0;
    for (const Term *term = terms; term < terms + count && term_operands(term) <= depth; term++) {
        const size_t operands = term_operands(term);
        Evaluation result = {term->number, fabs(term->number), 0};
        depth -= operands;
        if (operands > 0) {
            const Evaluation left = operands == 2 ? stack[depth] : (Evaluation){0, 0, 0};
            const Evaluation right = stack[depth + operands - 1];
            result = operate(term, left, right, &model->scene);
            result = sizes && is_at_pole(term, left, right, result.value) ? NOTHING : result;
        } else if (term->operation != OP_NUMBER) {
            result = (term->operation == OP_QUANTITY ? read_quantity : read_readout)(term, model);
            if (sizes)
                result.scale = sizes->of[leaves] = greater(result.scale, sizes->of[leaves]);
            leaves += leaves + 1 < COUNT_OF(sizes->of);
        }
        stack[depth++] = result;
    }
    return depth > 0 && isfinite(stack[0].value) ? stack[0] : NOTHING;
}

Evaluation expression_evaluate(const Expression *expression, const Model *model)
{
    return evaluate(expression->terms, expression->count, model, NULL);
}

Evaluation probing_evaluate(Probing *probing, double time)
{
    carom_world_coast(probing->model->world, time);
    probing->evaluations++;
    return evaluate(probing->terms, probing->count, probing->model, probing->sizes);
}

typedef struct {
    Probing probing;
    ReadoutState *gauge;
} Gauging;

static Evaluation evaluate_for_gauge(void *context, double time)
{
    return probing_evaluate(&((Gauging *)context)->probing, time);
}

static void visit_gauge(void *context, const SurveyPoint *point)
{
    gauge_visit(((Gauging *)context)->gauge, point);
}

uint64_t expression_gauge(const Model *model, size_t readout, ReadoutState *gauge, double start,
                          double end)
{
    const Expression *expression = &model->script->readouts.items[readout].expression;
    const double now = model_time(model);
    Gauging gauging = {{expression->terms, expression->count, model, &gauge->sizes, 0}, gauge};
    survey_run(&(Survey){evaluate_for_gauge, visit_gauge, &gauging}, start, end);
    carom_world_coast(model->world, now);
    return gauging.probing.evaluations * expression_cost(expression, model);
}

size_t expression_sums(const Expression *expression)
{
    size_t sums = 0;
    for (const Term *term = expression->terms; term < expression->terms + expression->count; term++)
        sums += term->operation == OP_QUANTITY && quantity_is_sum(term->owner, term->quantity);
    return sums;
}
