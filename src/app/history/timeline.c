/* Snapshots and the trace, which are kept as a model is brought forward. */
#include "app/history/timeline.h"
#include "scene/run/run.h"

/* In seconds as played at normal speed. */
static const double SNAPSHOT_SPACING = 0.5;

void timeline_init(Timeline *timeline, Script *script, const Framing *framing, size_t budget)
{
    *timeline = (Timeline){.original.script = script, .script = script, .budget = budget};
    script->users += 2;
    timeline->trace.playback = framing->playback;
    timeline->trace.duration = script->step_count > 0 ? 5 * framing->playback : framing->duration;
    trace_reset(&timeline->trace, script);
}

void timeline_free(Timeline *timeline)
{
    for (size_t i = 0; i < timeline->snapshots.count; i++)
        model_free(&timeline->snapshots.items[i]);
    ARRAY_FREE(timeline->snapshots);
    ARRAY_FREE(timeline->edits);
    trace_free(&timeline->trace);
    buffer_free(&timeline->original.text);
    script_release(timeline->original.script);
    script_release(timeline->script);
}

/* Snapshots share one scene until a change is made. */
size_t timeline_bytes(const Timeline *timeline)
{
    size_t bytes = 0;
    const size_t *counted = timeline->script->start.users;
    for (size_t i = 0; i < timeline->snapshots.count; i++) {
        const Model *snapshot = &timeline->snapshots.items[i];
        bytes += model_bytes(snapshot);
        bytes += snapshot->scene.users != counted ? scene_bytes(&snapshot->scene) : 0;
        counted = snapshot->scene.users;
    }
    return bytes;
}

const Model *timeline_snapshot(const Timeline *timeline, double time)
{
    for (size_t i = timeline->snapshots.count; i-- > 0;)
        if (model_time(&timeline->snapshots.items[i]) <= time)
            return &timeline->snapshots.items[i];
    return NULL;
}

bool timeline_restore(const Timeline *timeline, const Model *snapshot, Model *model)
{
    return snapshot ? model_clone(snapshot, model) : model_start(timeline->script, model);
}

void timeline_forget_from(Timeline *timeline, double time)
{
    for (size_t i = timeline->snapshots.count;
         i-- > 0 && model_time(&timeline->snapshots.items[i]) >= time;)
        model_free(&timeline->snapshots.items[--timeline->snapshots.count]);
    trace_forget_from(&timeline->trace, time);
}

/* Drops the snapshot whose loss leaves the smallest gap for its age, so the far past grows sparse.
 */
static void drop_snapshot(Timeline *timeline, double now)
{
    Model *snapshots = timeline->snapshots.items;
    const size_t count = timeline->snapshots.count;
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
    model_free(&snapshots[choice]);
    ARRAY_REMOVE(timeline->snapshots, choice);
}

/* Snapshots only save time, so if memory runs out their budget is halved. */
static void keep_snapshot(Timeline *timeline, const Model *model)
{
    const double now = model_time(model);
    const double spacing = SNAPSHOT_SPACING * trace_playback(&timeline->trace, &model->scene);
    const Model *last = timeline_snapshot(timeline, now);
    if (last && now - model_time(last) < spacing)
        return;
    const bool has_own_scene = model->changes_made + model->responses_made > 0;
    const size_t bytes = model_bytes(model) + (has_own_scene ? scene_bytes(&model->scene) : 0);
    if (bytes > timeline->budget)
        return;
    while (timeline->snapshots.count >= TIMELINE_MOST_SNAPSHOTS ||
           timeline_bytes(timeline) + bytes > timeline->budget)
        drop_snapshot(timeline, now);
    Model copy;
    if (!model_clone(model, &copy)) {
        timeline->budget = timeline_bytes(timeline) / 2;
        while (timeline_bytes(timeline) > timeline->budget)
            drop_snapshot(timeline, now);
        return;
    }
    size_t place = timeline->snapshots.count;
    ARRAY_PUSH(timeline->snapshots, copy);
    for (; place > 0 && model_time(&timeline->snapshots.items[place - 1]) > now; place--)
        timeline->snapshots.items[place] = timeline->snapshots.items[place - 1];
    timeline->snapshots.items[place] = copy;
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
        stop > greater(timeline->trace.followed_until, model_time(model))) {
        status = model_advance(model, model_time(model), WORK_SLICE);
        stop = status == CAROM_OK ? trace_follow(&timeline->trace, model, stop, goal) : stop;
    }
    status = status == CAROM_OK ? model_advance(model, stop, WORK_SLICE) : status;
    if (status == CAROM_OK || status == CAROM_PENDING)
        keep_snapshot(timeline, model);
    if (status != CAROM_OK)
        return status;
    if (stop == sample_time)
        trace_record(&timeline->trace, sample, model, timeline->focus);
    return stop >= goal ? CAROM_OK : CAROM_PENDING;
}
