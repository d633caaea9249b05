/* A scene's whole history: its script, the edits made along the way, and snapshots to save time.
 *
 * Going back means replaying from the nearest snapshot. Physics is never run backward, which could
 * not work once an impact has lost energy. The script is enough to reach any time, so snapshots can
 * be thinned to fit any budget. */
#ifndef APP_HISTORY_TIMELINE_H
#define APP_HISTORY_TIMELINE_H

#include "render/state/preview.h"
#include "render/state/trace.h"

enum { EDIT_MOST_TEXT = 900, TIMELINE_MOST_SNAPSHOTS = 200, WORK_SLICE = 20000 };

/* A statement of the scene format, which joins the scene's own: as an override if it holds from the
 * start, and otherwise as a timed change. */
typedef struct {
    Line statement;
    bool is_from_start;
    bool is_minor;      /* the user is not asked about saving it */
    bool is_scripted;   /* by a lesson's step */
    bool replaces_last; /* repeated moves of a slider make one edit */
    bool joins_last;    /* undo takes it back together with the one before */
    bool needs_step;    /* it names something that a step has made */
    size_t step;        /* of the lesson, when it was made */
    double time;        /* unless it is from the start */
    size_t serial;      /* from 1, and never used again */
} Edit;

typedef ARRAY(Edit) EditList;

/* The scene as it was opened. */
typedef struct {
    Script *script;
    Buffer text; /* written only when it is needed, if the script has not kept its own */
} Original;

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

static inline double timeline_start(const Timeline *timeline)
{
    return timeline->script->start.settings.time;
}

/* A number, never 0, that changes whenever the list does. */
static inline size_t edits_version(const EditList *edits)
{
    return 1 + (edits->count > 0 ? edits->items[edits->count - 1].serial : 0);
}

/* timeline.c */

void timeline_init(Timeline *timeline, Script *script, const Framing *framing, size_t budget);
void timeline_free(Timeline *timeline);

/* The memory that the snapshots use. */
size_t timeline_bytes(const Timeline *timeline);
/* The latest snapshot at or before a time, or NULL. */
const Model *timeline_snapshot(const Timeline *timeline, double time);
/* Makes a model to replay from: a copy of the snapshot, or with NULL the scene's start. */
bool timeline_restore(const Timeline *timeline, const Model *snapshot, Model *model);
/* Drops the snapshots and the trace from this time on. */
void timeline_forget_from(Timeline *timeline, double time);
/* Does one slice of the work of bringing a model forward to `goal`, keeping snapshots and the trace
 * on the way. Returns as model_advance does. */
CaromStatus timeline_advance(Timeline *timeline, Model *model, double goal);

/* edits.c */

Keyword edit_keyword(const Edit *edit);
/* The parameter that a line of text sets with `let`, or an empty span. */
Span parameter_set_by(const char *line);
/* The report's first error or warning, as a sentence. */
Line report_sentence(const Report *report);
/* For a call to the library that has run out of memory. Returns false. */
bool refuse_for_memory(Report *report);

/* Returns the text, and appends the overrides. NULL if the library runs out of memory. */
const char *original_text(Original *original, Buffer *overrides);
/* Loads the original again, with these edits. */
bool edits_load(const EditList *edits, Original *original, Model *model, Report *report);

bool timeline_has_edits_after_start(const Timeline *timeline);
/* The serial of the last edit that is worth saving, or 0. */
size_t timeline_last_serial(const Timeline *timeline);

/* These two alter the history, and make the model part of the new one, at the same time or earlier.
 * If refused, they change nothing. A timed edit is made at the model's time, and discards those
 * that came later. */
bool timeline_edit(Timeline *timeline, Model *model, Edit edit, Report *report);
bool timeline_set_edits(Timeline *timeline, Model *model, const EditList *edits, Report *report);

typedef enum {
    WRITE_ALL,     /* what the steps have done too, for a run that has no steps */
    WRITE_OWN,     /* only the user's */
    WRITE_IN_STEPS /* the same, but as actions of the steps whose own actions they came after */
} EditChoice;

/* Appends the original's text with the edits written into it. False if that would not open. */
bool timeline_write(Timeline *timeline, EditChoice choice, Buffer *out, Report *report);

#endif
