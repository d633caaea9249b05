/* The edits made by key. Each is a statement of the scene format, which joins the scene's own: as
 * an override if it holds from the start, and otherwise as a timed change. */
#ifndef APP_HISTORY_EDITS_H
#define APP_HISTORY_EDITS_H

#include "scene/model/model.h"

enum { EDIT_MOST_TEXT = 900 };

typedef struct {
    Line statement;
    bool is_from_start;
    bool is_minor;      /* too slight for a question about saving it */
    bool is_scripted;   /* by a lesson's step */
    bool replaces_last; /* as one move of a slider does the one before */
    bool joins_last;    /* so that they are taken back together */
    bool needs_step;    /* it names something that a step has made */
    size_t step;        /* of the lesson, when it was made */
    double time;        /* unless it is from the start */
    size_t serial;      /* from 1, and never used again */
} Edit;

typedef ARRAY(Edit) EditList;

/* It changes whenever the list does, since each edit has a serial of its own. It is never 0. */
static inline size_t edits_version(const EditList *edits)
{
    return 1 + (edits->count > 0 ? edits->items[edits->count - 1].serial : 0);
}

Keyword edit_keyword(const Edit *edit);
/* The parameter that a line of text sets with `let`, or an empty span. */
Span parameter_set_by(const char *line);

/* The scene as it was opened. */
typedef struct {
    Script *script;
    Buffer text; /* written only when it is needed, if the script has not kept its own */
} Original;

/* Gives its text, and appends its overrides. NULL if the library runs out of memory. */
const char *original_text(Original *original, Buffer *overrides);

/* Makes these the script's only timed edits. On failure the script is unfit to run. */
bool edits_set_timed(const EditList *edits, Script *script, Report *report);

/* Whether all that the statement names is there at present. */
bool scene_has_named(const Scene *scene, const Statement *statement);
/* Whether a statement that is to hold from the start has room there. */
bool edit_fits_start(Script *script, const Statement *statement, Report *report);

/* Starts the original afresh, with all these edits. */
bool edits_load(const EditList *edits, Original *original, Model *model, Report *report);

typedef enum {
    WRITE_ALL,     /* what the steps have done too, for a run that has no steps */
    WRITE_OWN,     /* only the user's */
    WRITE_IN_STEPS /* the same, but as actions of the steps whose own actions they came after */
} EditChoice;

/* Appends the original's text with the edits written into it. `edited` is the script that has them.
 * False, having reported why, if that text would not open. */
bool edits_write(const EditList *edits, Original *original, const Script *edited, EditChoice choice,
                 Buffer *out, Report *report);

/* The report's first error or warning, as a sentence. */
Line reason_in(const Report *report);
/* For a call to the library that has run out of memory. Returns false. */
bool refuse_for_memory(Report *report);

#endif
