#include "app/history/timeline.h"

#include "scene/run/run.h"

/* In seconds as played at normal speed. */
static const double SNAPSHOT_SPACING = 0.5;

void timeline_init(Timeline *timeline, Script *script, const Framing *framing, size_t budget)
{
    *timeline = (Timeline){.original.script = script, .script = script, .budget = budget};
    script->users += 2;
    trace_init(&timeline->trace);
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

bool timeline_recall(const Timeline *timeline, double time, Model *model)
{
    const Model *snapshot = timeline_snapshot(timeline, time);
    return snapshot ? model_clone(snapshot, model) : model_start(timeline->script, model);
}

void timeline_forget_from(Timeline *timeline, double time)
{
    for (size_t i = timeline->snapshots.count;
         i-- > 0 && model_time(&timeline->snapshots.items[i]) >= time;)
        model_free(&timeline->snapshots.items[--timeline->snapshots.count]);
    trace_forget_from(&timeline->trace, time);
}

/* Drops the one whose loss leaves the smallest gap for its age, so the far past grows sparse. */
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

/* Snapshots only save time, so a lack of memory just halves the history. */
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
        stop > greater(timeline->trace.frontier, model_time(model))) {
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

/* They alter the history from this time on. */
static void adopt_edits(Timeline *timeline, EditList edits, double time)
{
    ARRAY_UNSHARE(edits);
    ARRAY_FREE(timeline->edits);
    timeline->edits = edits;
    timeline_forget_from(timeline, time);
}

static bool reload(Timeline *timeline, Model *model, const EditList *edits, Report *report)
{
    Model start;
    if (!edits_load(edits, &timeline->original, &start, report))
        return false;
    adopt_edits(timeline, *edits, -INFINITY);
    script_release(timeline->script);
    timeline->script = start.script;
    timeline->script->users++;
    trace_reset(&timeline->trace, timeline->script);
    model_free(model);
    *model = start;
    return true;
}

/* If it only takes back timed edits, the history before those is kept. */
bool timeline_set_edits(Timeline *timeline, Model *model, const EditList *edits, Report *report)
{
    const EditList *old = &timeline->edits;
    double from = INFINITY;
    for (size_t i = 0; i < edits->count; i++)
        if (i == old->count || edits->items[i].serial != old->items[i].serial)
            return reload(timeline, model, edits, report);
    for (size_t i = edits->count; i < old->count; i++) {
        if (old->items[i].is_from_start)
            return reload(timeline, model, edits, report);
        from = lesser(from, old->items[i].time);
    }
    if (from == INFINITY)
        return true;
    if (model_time(model) >= from) {
        Model earlier;
        if (!timeline_recall(timeline, nextafter(from, -INFINITY), &earlier))
            return refuse_for_memory(report);
        model_free(model);
        *model = earlier;
    }
    adopt_edits(timeline, *edits, from);
    return edits_set_timed(&timeline->edits, timeline->script, report);
}

/* A replay will finish this instant before it makes an edit, so the same must happen now. */
static bool finish_instant(Model *model, Report *report)
{
    enum { MOST_SLICES = 200 };
    CaromStatus status = CAROM_PENDING;
    for (int slice = 0; slice < MOST_SLICES && status == CAROM_PENDING; slice++)
        status = model_advance(model, model_time(model), WORK_SLICE);
    if (status == CAROM_PENDING)
        report_error(report, (Spot){0},
                     "this instant is still being worked out; try again in a moment");
    else if (status == CAROM_NO_MEMORY)
        refuse_for_memory(report);
    else if (status != CAROM_OK)
        report_error(report, (Spot){0},
                     "a change is stuck at this time; make the edit earlier, or from the start");
    return status == CAROM_OK;
}

static bool make_timed(Timeline *timeline, Model *model, const EditList *edits, Report *report)
{
    if (!edits_set_timed(edits, timeline->script, report) || !model_make_change(model, report)) {
        edits_set_timed(&timeline->edits, timeline->script, &(Report){0});
        return false;
    }
    adopt_edits(timeline, *edits, model_time(model));
    return true;
}

bool timeline_edit(Timeline *timeline, Model *model, Edit edit, Report *report)
{
    EditList edits = {0};
    edit.time = model_time(model);
    edit.serial = ++timeline->last_serial;
    for (const Edit *old = timeline->edits.items; old != ARRAY_END(timeline->edits); old++)
        if (edit.is_from_start || old->is_from_start || old->time <= edit.time)
            ARRAY_PUSH(edits, *old);
    edits.count -= edit.replaces_last;
    ARRAY_PUSH(edits, edit);
    const bool is_made = edit.is_from_start ? reload(timeline, model, &edits, report)
                                            : finish_instant(model, report) &&
                                                  make_timed(timeline, model, &edits, report);
    ARRAY_FREE(edits);
    return is_made;
}
