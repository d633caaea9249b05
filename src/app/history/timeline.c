#include "app/history/timeline.h"

#include "scene/run/changes.h"

#include <string.h>

/* In seconds as played at normal speed. */
static const double SNAPSHOT_SPACING = 0.5;

bool timeline_init(Timeline *timeline, Script *script, const Framing *framing, size_t budget)
{
    *timeline = (Timeline){.original.script = script, .script = script, .budget = budget};
    script->users += 2;
    trace_init(&timeline->trace);
    timeline->trace.playback = framing->playback;
    timeline->trace.duration = script->step_count > 0 ? 5 * framing->playback : framing->duration;
    trace_reset(&timeline->trace, script);
    return true;
}

bool timeline_has_edits_after_start(const Timeline *timeline)
{
    for (size_t i = 0; i < timeline->edits.count; i++)
        if (!timeline->edits.items[i].is_from_start &&
            timeline->edits.items[i].time > timeline_start(timeline))
            return true;
    return false;
}

size_t timeline_last_serial(const Timeline *timeline)
{
    for (size_t i = timeline->edits.count; i-- > 0;)
        if (!timeline->edits.items[i].is_minor)
            return timeline->edits.items[i].serial;
    return 0;
}

void timeline_free(Timeline *timeline)
{
    for (size_t i = 0; i < timeline->snapshot_count; i++)
        model_free(&timeline->snapshots[i]);
    timeline->snapshot_count = 0;
    ARRAY_FREE(timeline->edits);
    trace_free(&timeline->trace);
    buffer_free(&timeline->original.text);
    script_release(timeline->original.script);
    script_release(timeline->script);
    timeline->script = timeline->original.script = NULL;
}

size_t timeline_bytes(const Timeline *timeline)
{
    size_t bytes = 0;
    const size_t *counted = timeline->script->start.users;
    for (size_t i = 0; i < timeline->snapshot_count; i++) {
        const Model *snapshot = &timeline->snapshots[i];
        bytes += model_bytes(snapshot);
        if (snapshot->scene.users != counted)
            bytes += scene_bytes(&snapshot->scene);
        counted = snapshot->scene.users;
    }
    return bytes;
}

static size_t snapshots_up_to(const Timeline *timeline, double time)
{
    size_t count = timeline->snapshot_count;
    while (count > 0 && model_time(&timeline->snapshots[count - 1]) > time)
        count--;
    return count;
}

const Model *timeline_snapshot(const Timeline *timeline, double time)
{
    const size_t count = snapshots_up_to(timeline, time);
    return count > 0 ? &timeline->snapshots[count - 1] : NULL;
}

bool timeline_recall(const Timeline *timeline, double time, Model *model)
{
    const size_t count = snapshots_up_to(timeline, time);
    return count > 0 ? model_clone(&timeline->snapshots[count - 1], model)
                     : model_start(timeline->script, model);
}

static void drop_snapshot(Timeline *timeline, size_t index)
{
    Model *snapshots = timeline->snapshots;
    model_free(&snapshots[index]);
    memmove(&snapshots[index], &snapshots[index + 1],
            (--timeline->snapshot_count - index) * sizeof *snapshots);
}

/* The one whose loss leaves the smallest gap for its age, so the far past grows sparse. */
static size_t least_useful_snapshot(const Timeline *timeline, double now)
{
    const Model *snapshots = timeline->snapshots;
    const size_t count = timeline->snapshot_count;
    size_t choice = 0;
    double least = INFINITY;
    for (size_t i = 0; i < count; i++) {
        const double time = model_time(&snapshots[i]);
        const double before = i > 0 ? model_time(&snapshots[i - 1]) : timeline_start(timeline);
        const double after = i + 1 < count ? model_time(&snapshots[i + 1]) : greater(now, time);
        const double use = (after - before) / fabs(now - time);
        if (use < least) {
            least = use;
            choice = i;
        }
    }
    return choice;
}

/* Snapshots only save time, so one that cannot be had is no error. */
static void keep_snapshot(Timeline *timeline, const Model *model)
{
    const double now = model_time(model);
    const Model *last = timeline_snapshot(timeline, now);
    if (last &&
        now - model_time(last) < SNAPSHOT_SPACING * trace_playback(&timeline->trace, &model->scene))
        return;
    const size_t bytes =
        model_bytes(model) +
        (model->changes_made + model->responses_made > 0 ? scene_bytes(&model->scene) : 0);
    if (bytes > timeline->budget)
        return;
    while (timeline->snapshot_count >= TIMELINE_MOST_SNAPSHOTS ||
           timeline_bytes(timeline) + bytes > timeline->budget)
        drop_snapshot(timeline, least_useful_snapshot(timeline, now));
    Model copy;
    if (!model_clone(model, &copy))
        return;
    const size_t place = snapshots_up_to(timeline, now);
    memmove(&timeline->snapshots[place + 1], &timeline->snapshots[place],
            (timeline->snapshot_count++ - place) * sizeof copy);
    timeline->snapshots[place] = copy;
}

/* The first index from `now` on, among the multiples of `stride`, whose sample is wanted. */
static double next_multiple(const Timeline *timeline, double now, double least, double stride)
{
    const Trace *trace = &timeline->trace;
    const double index = ceil(greater(trace_index(trace, now), least) / stride) * stride;
    const Sample *sample = trace_sample(trace, index);
    return trace_time(trace, index) < now || (sample && sample->focus == timeline->focus)
               ? index + stride
               : index;
}

/* The index of the next sample that will still be in the trace at the goal, or -1. */
static double next_sample(const Timeline *timeline, double now, double goal)
{
    const Trace *trace = &timeline->trace;
    const double last = trace_index(trace, goal);
    const double index = lesser(next_multiple(timeline, now, last - TRACE_LENGTH + 1, 1),
                                next_multiple(timeline, now, 0, trace_stride(trace, last)));
    const bool is_resolvable =
        index < 1e15 && trace_time(trace, index + 1) > trace_time(trace, index);
    return timeline->is_tracing && is_resolvable && trace_time(trace, index) >= now ? index : -1;
}

CaromStatus timeline_advance(Timeline *timeline, Model *model, double goal)
{
    const double sample = next_sample(timeline, model_time(model), goal);
    const double sample_time = sample >= 0 ? trace_time(&timeline->trace, sample) : INFINITY;
    double stop = lesser(goal, sample_time);
    CaromStatus status = CAROM_OK;
    if (trace_follows(&timeline->trace, model) &&
        stop > greater(timeline->trace.frontier, model_time(model))) {
        status = model_advance(model, model_time(model), TIMELINE_WORK_SLICE);
        stop = status == CAROM_OK ? trace_follow(&timeline->trace, model, stop, goal) : stop;
    }
    status = status == CAROM_OK ? model_advance(model, stop, TIMELINE_WORK_SLICE) : status;
    if (status == CAROM_OK || status == CAROM_PENDING)
        keep_snapshot(timeline, model);
    if (status != CAROM_OK)
        return status;
    if (stop == sample_time)
        trace_record(&timeline->trace, sample, model, timeline->focus);
    return stop >= goal ? CAROM_OK : CAROM_PENDING;
}

void timeline_forget_from(Timeline *timeline, double time)
{
    while (timeline->snapshot_count > 0 &&
           model_time(&timeline->snapshots[timeline->snapshot_count - 1]) >= time)
        drop_snapshot(timeline, timeline->snapshot_count - 1);
    trace_forget_from(&timeline->trace, time);
}

static bool follows(const ExactRun *run, const Model *model)
{
    return run->model.script == model->script && run->edition == model->script->edition;
}

CaromStatus exact_run_follow(ExactRun *run, const Model *model)
{
    const double time = scene_state_time(&model->scene, model->world);
    if (!follows(run, model) || model_time(&run->model) > time) {
        exact_run_free(run);
        if (!model_start_exact(model->script, &run->model))
            return CAROM_NO_MEMORY;
        run->edition = model->script->edition;
    }
    const CaromStatus status = model_advance(&run->model, time, TIMELINE_WORK_SLICE);
    run->is_ready = status == CAROM_OK;
    return status;
}

bool exact_run_fits(const ExactRun *run, const Model *model)
{
    return run->is_ready && follows(run, model) &&
           run->model.scene.ball_count == model->scene.ball_count;
}

void exact_run_free(ExactRun *run)
{
    model_free(&run->model);
    *run = (ExactRun){0};
}
