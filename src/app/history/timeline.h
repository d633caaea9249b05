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
#include "scene/model/model.h"

enum { TIMELINE_MOST_SNAPSHOTS = 200, TIMELINE_WORK_SLICE = 20000 };

typedef struct {
    Original original;
    EditList edits;
    size_t last_serial;
    Script *script;                           /* with the edits */
    Model snapshots[TIMELINE_MOST_SNAPSHOTS]; /* in order of time */
    size_t snapshot_count;
    size_t budget; /* bytes, for the snapshots */
    Trace trace;
    bool is_tracing;
    size_t focus; /* the ball to trace */
} Timeline;

bool timeline_init(Timeline *timeline, Script *script, const Framing *framing, size_t budget);
void timeline_free(Timeline *timeline);

static inline double timeline_start(const Timeline *timeline)
{
    return timeline->script->start.settings.time;
}

bool timeline_has_edits_after_start(const Timeline *timeline);

/* Of the last edit worth saving, or 0. It tells one history from another. */
size_t timeline_last_serial(const Timeline *timeline);

/* Does one slice of the work of bringing a model forward to `goal`, keeping snapshots and the trace
 * on the way. Returns as model_advance does. */
CaromStatus timeline_advance(Timeline *timeline, Model *model, double goal);

/* The latest snapshot at or before a time, or NULL. */
const Model *timeline_snapshot(const Timeline *timeline, double time);
/* A model of one's own to replay from: that snapshot, or else the start. */
bool timeline_recall(const Timeline *timeline, double time, Model *model);

/* For when an edit changes what follows. */
void timeline_forget_from(Timeline *timeline, double time);

/* What the snapshots take. */
size_t timeline_bytes(const Timeline *timeline);

typedef struct {
    Model model;
    size_t edition; /* of its script */
    bool is_ready;
} ExactRun;

/* Does a slice of the work of bringing it to the model's time. */
CaromStatus exact_run_follow(ExactRun *run, const Model *model);

/* Whether it has got there. */
bool exact_run_fits(const ExactRun *run, const Model *model);

void exact_run_free(ExactRun *run);

#endif
