/* A scene's whole history: its start, the edits made along the way, and snapshots to save time.
 *
 * Going back means replaying from the nearest snapshot. Physics is never run backward, which could
 * not work once an impact has lost energy. The start and the edits are enough to reach any time, so
 * snapshots can be thinned to fit any budget. */
#ifndef APP_HISTORY_TIMELINE_H
#define APP_HISTORY_TIMELINE_H

#include "app/history/edit.h"
#include "app/history/moment.h"
#include "render/trace.h"

enum { TIMELINE_MOST_SNAPSHOTS = 200, TIMELINE_WORK_SLICE = 20000 };

typedef struct {
    double time;
    size_t serial; /* from 1, and never used again */
    Edit edit;
} TimedEdit;

typedef struct {
    SharedScene *start;
    ARRAY(TimedEdit) edits;
    size_t last_serial;
    Moment snapshots[TIMELINE_MOST_SNAPSHOTS]; /* in order of time */
    size_t snapshot_count;
    size_t budget; /* bytes, for the snapshots */
    Trace trace;
    bool is_tracing;
    size_t focus; /* the ball to trace */
} Timeline;

/* `first` is the scene's starting moment. */
bool timeline_init(Timeline *timeline, const Moment *first, size_t budget);
void timeline_free(Timeline *timeline);

static inline double timeline_start(const Timeline *timeline)
{
    return timeline->start->scene.settings.time;
}

static inline bool timeline_has_edits_after_start(const Timeline *timeline)
{
    const size_t count = timeline->edits.count;
    return count > 0 && timeline->edits.items[count - 1].time > timeline_start(timeline);
}

/* Of the last edit worth saving among the first `count`, or 0. It tells one history from another.
 */
static inline size_t timeline_last_serial(const Timeline *timeline, size_t count)
{
    while (count > 0 && timeline->edits.items[count - 1].edit.is_minor)
        count--;
    return count > 0 ? timeline->edits.items[count - 1].serial : 0;
}

/* Does one slice of the work of bringing a moment forward to `goal`, replaying edits and keeping
 * snapshots and the trace on the way. Returns as carom_world_advance does. */
CaromStatus timeline_advance(Timeline *timeline, Moment *moment, double goal);
/* The same, but returns CAROM_IMPACT at each impact. */
CaromStatus timeline_advance_to_impact(Timeline *timeline, Moment *moment, double goal);

/* The latest snapshot at or before a time, or NULL. */
const Moment *timeline_snapshot(const Timeline *timeline, double time);
/* A moment of one's own to replay from: that snapshot, or else the start. */
bool timeline_recall(const Timeline *timeline, double time, Moment *moment);

/* Changes the moment, and discards the future that it had. If refused, changes nothing. */
bool timeline_edit(Timeline *timeline, Moment *moment, const Edit *edit, Line *why);
/* Forgets edit number `index` and all after it. Moments that had applied it are then stale. */
void timeline_forget_edits(Timeline *timeline, size_t index);

/* What the snapshots take. */
size_t timeline_bytes(const Timeline *timeline);

#endif
