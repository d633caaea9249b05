#include "app/history/timeline.h"

/* In seconds as played at normal speed. */
static const double SNAPSHOT_SPACING = 0.5;

bool timeline_init(Timeline *timeline, const Moment *first, size_t budget)
{
    *timeline = (Timeline){.start = first->shared, .budget = budget};
    timeline->start->users++;
    return trace_init(&timeline->trace, &moment_scene(first)->settings);
}

void timeline_free(Timeline *timeline)
{
    for (size_t i = 0; i < timeline->snapshot_count; i++)
        moment_free(&timeline->snapshots[i]);
    timeline->snapshot_count = 0;
    ARRAY_FREE(timeline->edits);
    trace_free(&timeline->trace);
    shared_scene_release(timeline->start);
    timeline->start = NULL;
}

size_t timeline_bytes(const Timeline *timeline)
{
    size_t bytes = 0;
    const SharedScene *counted = timeline->start;
    for (size_t i = 0; i < timeline->snapshot_count; i++) {
        const Moment *snapshot = &timeline->snapshots[i];
        bytes += carom_world_bytes(snapshot->world);
        if (snapshot->shared != counted)
            bytes += scene_bytes(moment_scene(snapshot));
        counted = snapshot->shared;
    }
    return bytes;
}

static size_t snapshots_up_to(const Timeline *timeline, double time)
{
    size_t count = timeline->snapshot_count;
    while (count > 0 && moment_time(&timeline->snapshots[count - 1]) > time)
        count--;
    return count;
}

const Moment *timeline_snapshot(const Timeline *timeline, double time)
{
    const size_t count = snapshots_up_to(timeline, time);
    return count > 0 ? &timeline->snapshots[count - 1] : NULL;
}

bool timeline_recall(const Timeline *timeline, double time, Moment *moment)
{
    const size_t count = snapshots_up_to(timeline, time);
    return count > 0 ? moment_clone(&timeline->snapshots[count - 1], moment)
                     : moment_from_scene(timeline->start, moment);
}

static void drop_snapshot(Timeline *timeline, size_t index)
{
    Moment *snapshots = timeline->snapshots;
    moment_free(&snapshots[index]);
    for (timeline->snapshot_count--; index < timeline->snapshot_count; index++)
        snapshots[index] = snapshots[index + 1];
}

/* The one whose loss leaves the smallest gap for its age, so the far past grows sparse. */
static size_t least_useful_snapshot(const Timeline *timeline, double now)
{
    const Moment *snapshots = timeline->snapshots;
    const size_t count = timeline->snapshot_count;
    size_t choice = 0;
    double least = INFINITY;
    for (size_t i = 0; i < count; i++) {
        const double time = moment_time(&snapshots[i]);
        const double before = i > 0 ? moment_time(&snapshots[i - 1]) : timeline_start(timeline);
        const double after = i + 1 < count ? moment_time(&snapshots[i + 1]) : greater(now, time);
        const double use = (after - before) / fabs(now - time);
        if (use < least) {
            least = use;
            choice = i;
        }
    }
    return choice;
}

/* Snapshots only save time, so one that cannot be had is no error. */
static void keep_snapshot(Timeline *timeline, const Moment *moment)
{
    const double now = moment_time(moment);
    const Moment *last = timeline_snapshot(timeline, now);
    if (last &&
        now - moment_time(last) < SNAPSHOT_SPACING * moment_scene(moment)->settings.playback)
        return;
    const size_t bytes =
        carom_world_bytes(moment->world) +
        (moment->shared != timeline->start ? scene_bytes(moment_scene(moment)) : 0);
    if (bytes > timeline->budget)
        return;
    while (timeline->snapshot_count >= TIMELINE_MOST_SNAPSHOTS ||
           timeline_bytes(timeline) + bytes > timeline->budget)
        drop_snapshot(timeline, least_useful_snapshot(timeline, now));
    Moment copy;
    if (!moment_clone(moment, &copy))
        return;
    const size_t place = snapshots_up_to(timeline, now);
    for (size_t i = timeline->snapshot_count++; i > place; i--)
        timeline->snapshots[i] = timeline->snapshots[i - 1];
    timeline->snapshots[place] = copy;
}

static bool apply(Moment *moment, const Edit *edit, Line *why)
{
    Model model;
    Moment edited;
    if (!edit_apply(edit, moment_scene(moment), moment->world, &model, why) ||
        !moment_from_model(&model, &edited))
        return false;
    /* A stepped world restarts from its last whole frame, which may be a little earlier. */
    carom_world_advance(edited.world, moment_time(moment), CAROM_UNLIMITED);
    edited.edits_applied = moment->edits_applied + 1;
    edited.carried = moment_totals(moment);
    moment_free(moment);
    *moment = edited;
    return true;
}

static double next_edit_time(const Timeline *timeline, const Moment *moment)
{
    return moment->edits_applied < timeline->edits.count
               ? timeline->edits.items[moment->edits_applied].time
               : INFINITY;
}

/* After a moment has reached a stop on its way to the goal. */
static CaromStatus arrive(const Timeline *timeline, Moment *moment, double goal)
{
    if (next_edit_time(timeline, moment) > moment_time(moment))
        return moment_time(moment) >= goal ? CAROM_OK : CAROM_PENDING;
    Line why;
    /* It was accepted from this very state, so only memory can refuse it now. */
    return apply(moment, &timeline->edits.items[moment->edits_applied].edit, &why)
               ? CAROM_PENDING
               : CAROM_NO_MEMORY;
}

/* The index of the next sample that will still be in the trace at the goal, or -1. */
static double next_sample(const Timeline *timeline, double now, double goal)
{
    const Trace *trace = &timeline->trace;
    double index = greater(trace_index(trace, now), trace_index(trace, goal) - TRACE_LENGTH + 1);
    const Sample *sample = trace_sample(trace, index);
    if (trace_time(trace, index) < now || (sample && sample->focus == timeline->focus))
        index++;
    const bool is_resolvable =
        index < 1e15 && trace_time(trace, index + 1) > trace_time(trace, index);
    return timeline->is_tracing && is_resolvable && trace_time(trace, index) >= now ? index : -1;
}

CaromStatus timeline_advance(Timeline *timeline, Moment *moment, double goal)
{
    const double sample = next_sample(timeline, moment_time(moment), goal);
    const double sample_time = sample >= 0 ? trace_time(&timeline->trace, sample) : INFINITY;
    const double stop = lesser(lesser(goal, sample_time), next_edit_time(timeline, moment));
    const CaromStatus status = carom_world_advance(moment->world, stop, TIMELINE_WORK_SLICE);
    if (status == CAROM_OK || status == CAROM_PENDING)
        keep_snapshot(timeline, moment);
    if (status != CAROM_OK)
        return status;
    if (stop == sample_time && next_edit_time(timeline, moment) > stop)
        trace_record(&timeline->trace, sample, moment->world, moment_totals(moment),
                     timeline->focus);
    return arrive(timeline, moment, goal);
}

CaromStatus timeline_advance_to_impact(Timeline *timeline, Moment *moment, double goal)
{
    const double stop = lesser(goal, next_edit_time(timeline, moment));
    const CaromStatus status =
        carom_world_advance_to_impact(moment->world, stop, TIMELINE_WORK_SLICE);
    return status == CAROM_OK ? arrive(timeline, moment, goal) : status;
}

static void forget_after(Timeline *timeline, double time, size_t edits_kept)
{
    timeline->edits.count = edits_kept;
    for (size_t i = timeline->snapshot_count; i-- > 0;) {
        const Moment *snapshot = &timeline->snapshots[i];
        if (moment_time(snapshot) > time || snapshot->edits_applied > edits_kept)
            drop_snapshot(timeline, i);
    }
    trace_forget_from(&timeline->trace, time);
}

bool timeline_edit(Timeline *timeline, Moment *moment, const Edit *edit, Line *why)
{
    const TimedEdit timed = {moment_time(moment), ++timeline->last_serial, *edit};
    const size_t index = moment->edits_applied;
    *why = line_of("%s", carom_status_text(CAROM_NO_MEMORY));
    /* A replay will finish this instant before it edits, so the same must happen now. */
    if (!ARRAY_RESERVE(timeline->edits, index + 1) ||
        carom_world_advance(moment->world, timed.time, CAROM_UNLIMITED) != CAROM_OK ||
        !apply(moment, edit, why))
        return false;
    forget_after(timeline, timed.time, index);
    timeline->edits.items[timeline->edits.count++] = timed;
    return true;
}

void timeline_forget_edits(Timeline *timeline, size_t index)
{
    forget_after(timeline, timeline->edits.items[index].time, index);
}
