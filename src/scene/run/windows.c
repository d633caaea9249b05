#include "scene/run/windows.h"

#include "scene/expressions/crossing.h"

/* A window is so many seconds of playing, or this share of the time so far if that is longer. */
static const double WINDOW_SECONDS = 0.0731; /* not round, so it seldom ends on a typed time */
static const double WINDOW_SHARE = 0.27;

bool windows_prepare(Model *model)
{
    const Script *script = model->script;
    while (model->gauges.count < script->readouts.count && !model_lacks_readouts(model)) {
        model->window.is_open = false;
        if (!ARRAY_PUSH(model->gauges, (GaugePlan){.now.has_value = false}))
            return false;
    }
    while (model->watches.count < script->events.count)
        if (!ARRAY_PUSH(model->watches, (WatchPlan){.now.stage = 0}))
            return false;
    return true;
}

double window_length(const Model *model, double elapsed)
{
    return greater(WINDOW_SECONDS * model->scene.settings.playback, WINDOW_SHARE * elapsed);
}

bool window_open(Model *model)
{
    const double now = model_time(model);
    const double length = window_length(model, now - model->script->start.settings.time);
    const double limit = lesser(carom_world_next_event(model->world), now + length);
    model->window = (Window){true, now, now, greater(limit, nextafter(now, INFINITY))};
    return window_plan(model, model->window.limit);
}

static Crossing plan_watch(Model *model, size_t index)
{
    WatchPlan *watch = &model->watches.items[index];
    watch->planned = watch->now;
    if (watch->now.is_spent)
        return (Crossing){.time = model->window.end};
    const Crossing crossing =
        crossing_find(&watch->planned, &model->script->events.items[index].condition, model,
                      model->window.start, model->window.end, false);
    watch->planned.is_due = crossing.is_found;
    model->work += crossing.work;
    return crossing;
}

bool window_plan(Model *model, double limit)
{
    Window *window = &model->window;
    bool is_out_of_memory = false;
    size_t earliest = 0;
    window->end = limit;
    for (size_t i = 0; i < model->watches.count; i++) {
        const Crossing crossing = plan_watch(model, i);
        is_out_of_memory |= crossing.is_out_of_memory;
        earliest = crossing.time < window->end ? i : earliest;
        window->end = crossing.time;
    }
    for (size_t i = 0; i < earliest; i++) /* these went too far */
        is_out_of_memory |= plan_watch(model, i).is_out_of_memory;
    for (size_t i = 0; i < model->gauges.count; i++) {
        GaugePlan *gauge = &model->gauges.items[i];
        gauge->planned = gauge->now;
        model->work += expression_gauge(model, i, &gauge->planned, window->start, window->end);
    }
    return !is_out_of_memory;
}

void window_close(Model *model)
{
    for (size_t i = 0; i < model->watches.count; i++)
        model->watches.items[i].now = model->watches.items[i].planned;
    for (size_t i = 0; i < model->gauges.count; i++)
        model->gauges.items[i].now = model->gauges.items[i].planned;
    model->window.is_open = false;
}
