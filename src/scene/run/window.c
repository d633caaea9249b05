#include "scene/run/window.h"

#include "scene/expressions/crossing.h"
#include "scene/expressions/totals.h"

/* A window is so many seconds of playing, or this share of the time so far if that is longer. */
static const double WINDOW_SECONDS = 0.0731; /* not round, so it seldom ends on a typed time */
static const double WINDOW_SHARE = 0.27;

static double later_by(double time, double length)
{
    return greater(time + length, nextafter(time, INFINITY));
}

double window_end(const Model *model, double elapsed, double *longest)
{
    const double length =
        greater(WINDOW_SECONDS * model->scene.settings.playback, WINDOW_SHARE * elapsed);
    *longest = *longest < length ? 1.1 * *longest : 0;
    return later_by(model_time(model), *longest > 0 ? *longest : length);
}

double window_shorten(Interval times, double *longest)
{
    *longest = (times.high - times.low) / 8;
    return later_by(times.low, *longest);
}

static Crossing follow_condition(const Model *model, size_t index, ConditionState *state,
                                 double end, size_t most_pieces)
{
    const ScriptEvent *event = &model->script->events.items[index];
    *state = model->watches.items[index].now;
    if (model->watches.items[index].is_skipped)
        return (Crossing){.time = end};
    const Crossing crossing = crossing_find(state, &event->condition, model,
                                            (Stretch){{model->window.start, end},
                                                      most_pieces,
                                                      .repeats = event->repeats,
                                                      .totals = &model->totals});
    state->is_due = crossing.is_found;
    return crossing;
}

/* These two work out how things will stand at the window's end, which they bring forward to where
 * an event comes true. They return false if the window takes too many pieces. */
static bool plan_condition(Model *model, size_t index, size_t most_pieces)
{
    if (model->watches.items[index].is_skipped)
        return true;
    const Crossing crossing = follow_condition(model, index, &model->watches.items[index].planned,
                                               model->window.end, most_pieces);
    model->work += crossing.work;
    model->window.end = crossing.time;
    return !crossing.is_too_long;
}

static bool plan(Model *model, double limit, size_t most_pieces)
{
    Window *window = &model->window;
    size_t earliest = 0;
    window->end = limit;
    for (size_t i = 0; i < model->watches.count; i++) {
        const double before = window->end;
        if (!plan_condition(model, i, most_pieces))
            return false;
        earliest = window->end < before ? i : earliest;
    }
    const double end = window->end;
    for (size_t i = 0; i < earliest; i++) { /* these went too far */
        const bool is_planned = plan_condition(model, i, most_pieces);
        window->end = end;
        if (!is_planned)
            return false;
    }
    for (size_t i = 0; i < model->readouts.count; i++) {
        ReadoutPlan *readout = &model->readouts.items[i];
        readout->planned = readout->now;
        if (!readout_follow(model, i, &readout->planned, (Interval){window->start, end},
                            most_pieces, &model->work))
            return false;
    }
    return true;
}

double window_next_extreme(const Model *model, const Condition *condition, double latest)
{
    for (size_t i = 0; i < condition->terms.count; i++) {
        const Term *term = &condition->terms.terms[i];
        if (term->kind == TERM_READOUT && term->index < model->readouts.count &&
            model->readouts.items[term->index].planned.taken_at > model_time(model))
            latest = lesser(model->readouts.items[term->index].planned.taken_at, latest);
    }
    return latest;
}

static void update_totals(Model *model)
{
    const Script *script = model->script;
    if (model->totals_listed < model->readouts.count + model->watches.count) {
        for (size_t i = 0; i < model->readouts.count; i++)
            running_totals_add(&model->totals, &script->symbols.readouts.items[i].expression);
        for (size_t i = 0; i < model->watches.count; i++)
            running_totals_add(&model->totals, &script->events.items[i].condition.terms);
        model->totals_listed = model->readouts.count + model->watches.count;
    }
    model->work += running_totals_update(&model->totals, model);
}

/* Among many balls, most windows end at events that are nothing to do with a condition. It skips
 * those for which it has a forecast. */
static bool forecast_covers(const Forecast *forecast, const Model *model)
{
    if (!(forecast->times.low < model->window.limit && model->window.limit < forecast->times.high))
        return false;
    for (size_t i = 0; i < forecast->ball_count; i++)
        if (carom_world_free_since(model->world, forecast->balls[i]) >= forecast->times.low)
            return false;
    return true;
}

/* Finds about the longest forecast that holds, by trying ever longer ones. */
static void renew_forecast(Model *model, size_t index)
{
    enum { GROWTH = 8 };
    ConditionPlan *watch = &model->watches.items[index];
    const Window *window = &model->window;
    const double latest = window->start + model->scene.settings.playback;
    Forecast trial = {.times = {window->start, window->limit}};
    watch->forecast = (Forecast){.ball_count = 0};
    for (;;) {
        trial.times.high = window->start + GROWTH * (trial.times.high - window->start);
        if (trial.times.high > latest ||
            !crossing_forecast(&watch->now, &model->script->events.items[index].condition, model,
                               &trial))
            return;
        watch->forecast = trial;
    }
}

void window_open(Model *model)
{
    Window *window = &model->window;
    const double now = model_time(model);
    const double elapsed = now - model->script->start.settings.time;
    const double limit =
        lesser(carom_world_next_event(model->world), window_end(model, elapsed, &window->longest));
    *window = (Window){true, now, now, greater(limit, later_by(now, 0)), window->longest};
    update_totals(model);
    for (size_t i = 0; i < model->watches.count; i++) {
        ConditionPlan *watch = &model->watches.items[i];
        watch->is_skipped = forecast_covers(&watch->forecast, model) || watch->now.is_spent;
        if (!watch->is_skipped && model->scene.ball_count > FEW_BALLS)
            renew_forecast(model, i);
    }
    while (!plan(model, window->limit, WINDOW_MOST_PIECES))
        window->limit = window_shorten((Interval){now, window->end}, &window->longest);
    double extreme = window->end;
    for (size_t i = 0; i < model->watches.count && model->readouts.count > 0; i++)
        extreme = window_next_extreme(model, &model->script->events.items[i].condition, extreme);
    if (extreme < window->end) {
        window->limit = extreme;
        window_end_at(model, extreme);
    }
}

void window_end_at(Model *model, double time)
{
    plan(model, time, SIZE_MAX);
}

ConditionState window_condition_now(const Model *model, size_t event)
{
    if (event >= model->watches.count)
        return (ConditionState){.stage = 0};
    ConditionState state = model->watches.items[event].now;
    if (model->window.is_open)
        follow_condition(model, event, &state, model_time(model), SIZE_MAX);
    return state;
}

void window_close(Model *model)
{
    for (size_t i = 0; i < model->watches.count; i++)
        if (!model->watches.items[i].is_skipped)
            model->watches.items[i].now = model->watches.items[i].planned;
    for (size_t i = 0; i < model->readouts.count; i++)
        model->readouts.items[i].now = model->readouts.items[i].planned;
    model->window.is_open = false;
}
