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

typedef enum { PLAN_MADE, PLAN_TOO_LONG, PLAN_NO_MEMORY } PlanStatus;

static PlanStatus plan_condition(Model *model, size_t index, size_t most_pieces)
{
    const Crossing crossing = follow_condition(model, index, &model->watches.items[index].planned,
                                               model->window.end, most_pieces);
    model->work += crossing.work;
    model->window.end = crossing.time;
    if (crossing.is_out_of_memory)
        return PLAN_NO_MEMORY;
    return crossing.is_too_long ? PLAN_TOO_LONG : PLAN_MADE;
}

static PlanStatus plan(Model *model, double limit, size_t most_pieces)
{
    Window *window = &model->window;
    PlanStatus status = PLAN_MADE;
    size_t earliest = 0;
    window->end = limit;
    for (size_t i = 0; i < model->watches.count && status == PLAN_MADE; i++) {
        const double before = window->end;
        status = plan_condition(model, i, most_pieces);
        earliest = window->end < before ? i : earliest;
    }
    const double end = window->end;
    for (size_t i = 0; i < earliest && status == PLAN_MADE; i++) { /* these went too far */
        status = plan_condition(model, i, most_pieces);
        window->end = end;
    }
    for (size_t i = 0; i < model->readouts.count && status == PLAN_MADE; i++) {
        ReadoutPlan *readout = &model->readouts.items[i];
        readout->planned = readout->now;
        if (!readout_follow(model, i, &readout->planned, (Interval){window->start, end},
                            most_pieces, &model->work))
            status = PLAN_TOO_LONG;
    }
    return status;
}

bool window_open(Model *model)
{
    Window *window = &model->window;
    const double now = model_time(model);
    const double elapsed = now - model->script->start.settings.time;
    const double limit =
        lesser(carom_world_next_event(model->world), window_end(model, elapsed, &window->longest));
    *window = (Window){true, now, now, greater(limit, later_by(now, 0)), window->longest};
    PlanStatus status = PLAN_MADE;
    while ((status = plan(model, window->limit, WINDOW_MOST_PIECES)) == PLAN_TOO_LONG)
        window->limit = window_shorten((Interval){now, window->end}, &window->longest);
    return status == PLAN_MADE;
}

bool window_plan(Model *model, double limit)
{
    return plan(model, limit, SIZE_MAX) == PLAN_MADE;
}

bool window_condition_now(const Model *model, size_t event, ConditionState *state)
{
    *state = event < model->watches.count ? model->watches.items[event].now
                                          : (ConditionState){.stage = 0};
    return !model->window.is_open || event >= model->watches.count ||
           !follow_condition(model, event, state, model_time(model), SIZE_MAX).is_out_of_memory;
}

void window_close(Model *model)
{
    for (size_t i = 0; i < model->watches.count; i++)
        model->watches.items[i].now = model->watches.items[i].planned;
    for (size_t i = 0; i < model->readouts.count; i++)
        model->readouts.items[i].now = model->readouts.items[i].planned;
    model->window.is_open = false;
}
