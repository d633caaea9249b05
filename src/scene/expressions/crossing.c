/* A stretch of time is sampled at five points, and halved until a parabola through them can be
 * trusted to stay clear of zero, or is right to rounding. A parabola shows a crossing that lasts a
 * moment, and a touch, where the signs of the samples would show neither. */
#include "scene/expressions/crossing.h"

#include <float.h>

enum { SAMPLES = 5, MOST_HALVINGS = 64, MOST_FOR_SHAPE = 14 };

/* As shares of the scale: what is rounding, and how far the sides must be apart to have parted. */
static const double NOISE = 2e-14;
static const double PARTED = 1e-11;
/* A parabola has the shape of the samples if it misses by less than this share of their spread. */
static const double SHAPE = 0.05;
/* The share of the time by which an event may fall short of where the sides meet. */
static const double LATENESS = 1e-11;
static const double CLOCK_ROUNDING = 8 * DBL_EPSILON;

typedef struct {
    double start, end;
    int halvings;
} Stretch;

typedef struct {
    Evaluation at[SAMPLES];
    double middle, slope, curve; /* of the parabola, over -1 to 1 */
    double error;                /* by which it misses the other two samples */
    double low, high;            /* of the samples */
    size_t missing;
} Fit;

typedef enum { VERDICT_CLEAR, VERDICT_HALVE, VERDICT_FOUND } Verdict;

static Evaluation evaluate(Watch *watch, const Model *model)
{
    const Evaluation evaluation = expression_evaluate(&watch->difference, model);
    watch->scale = greater(watch->scale, evaluation.scale);
    watch->evaluations++;
    return evaluation;
}

static Evaluation evaluate_at(Watch *watch, Model *model, double time)
{
    carom_world_coast(model->world, time);
    return evaluate(watch, model);
}

static double time_at(Stretch stretch, double share)
{
    return share >= 1 ? stretch.end : stretch.start + (stretch.end - stretch.start) * share;
}

static Fit fit_to(Watch *watch, Model *model, Stretch stretch)
{
    Fit fit = {.low = INFINITY, .high = -INFINITY};
    for (size_t i = 0; i < SAMPLES; i++) {
        fit.at[i] = i == 0 ? watch->last
                           : evaluate_at(watch, model, time_at(stretch, (double)i / (SAMPLES - 1)));
        fit.missing += isnan(fit.at[i].value) != 0;
        fit.low = lesser(fit.at[i].value, fit.low);
        fit.high = greater(fit.at[i].value, fit.high);
    }
    fit.middle = fit.at[2].value;
    fit.slope = (fit.at[4].value - fit.at[0].value) / 2;
    fit.curve = (fit.at[4].value + fit.at[0].value) / 2 - fit.middle;
    fit.error = greater(fabs(fit.at[1].value - (fit.middle - fit.slope / 2 + fit.curve / 4)),
                        fabs(fit.at[3].value - (fit.middle + fit.slope / 2 + fit.curve / 4)));
    return fit;
}

/* Takes in the next value, with nothing known between it and the last. */
static bool step_to(Watch *watch, Evaluation next)
{
    const bool wraps = fabs(next.angles - watch->last.angles) > 180 * (1 + LATENESS);
    const bool was_apart = watch->side != 0 && !isnan(next.value);
    const bool meets = was_apart && fabs(next.value) <= NOISE * watch->scale;
    const bool crosses = was_apart && !wraps && next.value * watch->side < 0;
    if (fabs(next.value) > PARTED * watch->scale || isnan(next.value))
        watch->side = (next.value > 0) - (next.value < 0);
    watch->last = next;
    return meets || crosses;
}

bool crossing_at_present(Watch *watch, const Model *model)
{
    return step_to(watch, evaluate(watch, model));
}

/* The first time at which the sides have met, when they have by the end. */
static double bisect(Watch *watch, Model *model, Stretch stretch)
{
    for (int i = 0; i < 2 * MOST_HALVINGS; i++) {
        const double middle = time_at(stretch, 0.5);
        if (middle <= stretch.start || middle >= stretch.end)
            break;
        *(evaluate_at(watch, model, middle).value * watch->side > 0 ? &stretch.start
                                                                    : &stretch.end) = middle;
    }
    return stretch.end;
}

/* For sides that have parted. */
static Verdict judge(Watch *watch, Model *model, Stretch stretch, const Fit *fit, double *time)
{
    const double noise = NOISE * watch->scale;
    const double vertex =
        fit->curve * watch->side > 0 ? clamp(-fit->slope / (2 * fit->curve), -1, 1) : 1;
    const double at_vertex =
        watch->side * (fit->middle + (fit->slope + fit->curve * vertex) * vertex);
    const double nearest = lesser(at_vertex, watch->side > 0 ? fit->low : -fit->high);
    if (fit->error > noise) {
        const bool has_shape =
            fit->error < SHAPE * (fit->high - fit->low) || stretch.halvings >= MOST_FOR_SHAPE;
        return has_shape && nearest > 8 * fit->error ? VERDICT_CLEAR : VERDICT_HALVE;
    }
    if (nearest > noise)
        return VERDICT_CLEAR;
    stretch.end = time_at(stretch, (vertex + 1) / 2);
    /* A touch is at the vertex, since rounding alone decides the signs around it. */
    const bool is_closing = vertex == 1 && (fit->slope + 2 * fit->curve) * watch->side < -8 * noise;
    if (is_closing && nearest > 0)
        return VERDICT_CLEAR; /* they will meet a little later */
    *time = nearest < -noise || is_closing ? bisect(watch, model, stretch) : stretch.end;
    return VERDICT_FOUND;
}

static Verdict examine(Watch *watch, Model *model, Stretch stretch, double *time)
{
    const Fit fit = fit_to(watch, model, stretch);
    const bool is_least = stretch.halvings == MOST_HALVINGS ||
                          stretch.end - stretch.start <= 8 * DBL_EPSILON * fabs(stretch.end);
    Verdict verdict = VERDICT_HALVE;
    if (is_least) {
        for (size_t i = 1; i < SAMPLES; i++) {
            *time = time_at(stretch, (double)i / (SAMPLES - 1));
            if (step_to(watch, fit.at[i]))
                return VERDICT_FOUND;
        }
        return VERDICT_CLEAR;
    }
    if (fit.missing == SAMPLES ||
        (watch->side == 0 && greater(-fit.low, fit.high) <= 2 * PARTED * watch->scale))
        verdict = VERDICT_CLEAR;
    else if (fit.missing == 0 && watch->side != 0)
        verdict = judge(watch, model, stretch, &fit, time);
    if (verdict == VERDICT_CLEAR && watch->side == 0)
        step_to(watch, fit.at[SAMPLES - 1]);
    else if (verdict == VERDICT_CLEAR)
        watch->last = fit.at[SAMPLES - 1];
    return verdict;
}

/* An impact is found a hair before the surfaces meet. */
static bool meets_at_event(Watch *watch, Model *model, Stretch whole)
{
    if (watch->side == 0 || whole.end != carom_world_next_event(model->world))
        return false;
    const double earlier =
        greater(whole.start, whole.end - LATENESS * fabs(whole.end - model->scene.settings.time));
    const double before = evaluate_at(watch, model, earlier).value * watch->side;
    return 2 * watch->last.value * watch->side < before;
}

/* A first value has no scale to be judged by but its own. Where an earlier search has left it at
 * rounding from zero, only what follows shows that the sides have not yet parted. */
static void set_out(Watch *watch, Model *model, Stretch first)
{
    const Fit fit = fit_to(watch, model, first);
    const double rate = (fit.high - fit.low) / (first.end - first.start);
    if (isfinite(rate))
        watch->scale = greater(watch->scale, CLOCK_ROUNDING / PARTED * fabs(first.start) * rate);
    if (fabs(watch->last.value) <= PARTED * watch->scale)
        watch->side = 0;
    watch->has_set_out = true;
}

bool crossing_find(Watch *watch, Model *model, double end)
{
    const Stretch whole = {model_time(model), end, 0};
    if (!watch->has_set_out)
        set_out(watch, model, whole);
    Stretch stack[MOST_HALVINGS + 2] = {whole};
    double time = end;
    Verdict verdict = VERDICT_CLEAR;
    for (size_t depth = 1; depth > 0 && verdict != VERDICT_FOUND;) {
        const Stretch stretch = stack[--depth];
        verdict = examine(watch, model, stretch, &time);
        if (verdict == VERDICT_HALVE) {
            stack[depth++] = (Stretch){time_at(stretch, 0.5), stretch.end, stretch.halvings + 1};
            stack[depth++] = (Stretch){stretch.start, time_at(stretch, 0.5), stretch.halvings + 1};
        }
    }
    const bool is_found = verdict == VERDICT_FOUND || meets_at_event(watch, model, whole);
    carom_world_coast(model->world, verdict == VERDICT_FOUND ? time : end);
    return is_found;
}
