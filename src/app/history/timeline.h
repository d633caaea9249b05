/* A scene's whole history: its script, the edits made along the way, and snapshots to save time.
 *
 * Going back means replaying from the nearest snapshot. Physics is never run backward, which could
 * not work once an impact has lost energy. The script is enough to reach any time, so snapshots can
 * be thinned to fit any budget. */
#ifndef APP_HISTORY_TIMELINE_H
#define APP_HISTORY_TIMELINE_H

#include "app/history/edits.h"
#include "render/state/preview.h"
#include "render/state/trace.h"

enum { TIMELINE_MOST_SNAPSHOTS = 200, WORK_SLICE = 20000 };

typedef struct {
    Original original;
    EditList edits;
    size_t last_serial;
    Script *script;         /* with the edits */
    ARRAY(Model) snapshots; /* in order of time */
    size_t budget;          /* bytes, for the snapshots */
    Trace trace;
    bool is_tracing;
    size_t focus; /* the ball to trace */
} Timeline;

void timeline_init(Timeline *timeline, Script *script, const Framing *framing, size_t budget);
void timeline_free(Timeline *timeline);

static inline double timeline_start(const Timeline *timeline)
{
    return timeline->script->start.settings.time;
}

/* What the snapshots take. */
size_t timeline_bytes(const Timeline *timeline);
/* The latest snapshot at or before a time, or NULL. */
const Model *timeline_snapshot(const Timeline *timeline, double time);
/* A model of one's own to replay from: that snapshot, or else the start. */
bool timeline_recall(const Timeline *timeline, double time, Model *model);
/* Drops the snapshots and the trace from this time on. */
void timeline_forget_from(Timeline *timeline, double time);

/* Does one slice of the work of bringing a model forward to `goal`, keeping snapshots and the trace
 * on the way. Returns as model_advance does. */
CaromStatus timeline_advance(Timeline *timeline, Model *model, double goal);

bool timeline_has_edits_after_start(const Timeline *timeline);
/* The serial of the last edit that is worth saving, or 0. */
size_t timeline_last_serial(const Timeline *timeline);

/* Each of these alters the history, and makes the model part of the new one, at the same time or
 * earlier. If refused, they change nothing, and the report says why. */

/* A timed edit is made at the model's time, and discards those that came later. */
bool timeline_edit(Timeline *timeline, Model *model, Edit edit, Report *report);
/* Makes these its only edits. */
bool timeline_set_edits(Timeline *timeline, Model *model, const EditList *edits, Report *report);

#endif
