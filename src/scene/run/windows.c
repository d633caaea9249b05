#include "scene/run/windows.h"

#include "scene/expressions/crossing.h"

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
    if (state->is_spent)
        return (Crossing){.time = end};
    const Crossing crossing = crossing_find(
        state, &event->condition, model,
        (Stretch){{model->window.start, end}, most_pieces, .repeats = event->repeats});
    state->is_due = crossing.is_found;
    return crossing;
}

/* These two return false if the window takes too many pieces. */
static bool plan_condition(Model *model, size_t index, size_t most_pieces)
{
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

void window_open(Model *model)
{
    Window *window = &model->window;
    const double now = model_time(model);
    const double elapsed = now - model->script->start.settings.time;
    const double limit =
        lesser(carom_world_next_event(model->world), window_end(model, elapsed, &window->longest));
    *window = (Window){true, now, now, greater(limit, later_by(now, 0)), window->longest};
    while (!plan(model, window->limit, WINDOW_MOST_PIECES))
        window->limit = window_shorten((Interval){now, window->end}, &window->longest);
}

void window_plan(Model *model, double limit)
{
    plan(model, limit, SIZE_MAX);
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
        model->watches.items[i].now = model->watches.items[i].planned;
    for (size_t i = 0; i < model->readouts.count; i++)
        model->readouts.items[i].now = model->readouts.items[i].planned;
    model->window.is_open = false;
}
