/* A script: all that a scene's text says. That is the scene at its start, and the changes that come
 * later. The models of one run share it. */
#ifndef SCENE_MODEL_SCRIPT_H
#define SCENE_MODEL_SCRIPT_H

#include "scene/data/scene.h"
#include "scene/text/cursor.h"

enum { SCRIPT_MOST_CHANGES = 10000, SCRIPT_MOST_CUES = 2000, SCRIPT_MOST_EVENTS = 1000 };

/* A statement that follows `at T`, whether it was in the file or made by a key; or one that follows
 * `when` or `whenever`, which is called a response. */
typedef struct {
    double time;
    size_t line_start, statement; /* in the script's `lines` */
    uint32_t line;                /* in the source, or 0 */
    uint32_t event;               /* of a response */
} Change;

/* The condition that some `when` lines share, or some `whenever` lines. */
typedef struct {
    Condition condition;
    bool repeats;
} ScriptEvent;

typedef enum { CUE_STEP, CUE_DO, CUE_WHY, CUE_CHOICE, CUE_RIGHT, CUE_GUESS, CUE_GOAL } CueKind;

/* A step of a guided lesson, or one of the lines that belong to it. */
typedef struct {
    CueKind kind;
    size_t line_start, text; /* in the script's `cue_lines` */
    uint32_t line;
} Cue;

typedef struct {
    size_t users;
    Buffer text; /* decoded; empty if it was a particle file, or too large to keep */
    Buffer overrides;
    Scene start;
    ARRAY(Change) changes; /* in order of time */
    ARRAY(Change) responses;
    ARRAY(ScriptEvent) events;
    ReadoutList readouts;
    Buffer lines;    /* those of the changes and responses; each ends in a newline */
    Scene catalogue; /* the start with every change made, which so knows every name */
    ARRAY(Cue) cues;
    Buffer cue_lines; /* each ends in a NUL */
    size_t step_count;
    int format, format_of_changes; /* the lowest that can say all this, and the changes alone */
    size_t edition;                /* counts the times that its changes have been altered */
} Script;

/* NULL when memory runs out. */
Script *script_create(void);
/* Accepts NULL. */
void script_release(Script *script);

/* Puts it after all that come no later. The cursor is at the statement. Returns its index, or
 * SIZE_MAX when memory runs out. */
size_t script_add_change(Script *script, double time, const Cursor *statement);

/* False when memory runs out. */
bool script_add_response(Script *script, const Cursor *statement);

/* At the statement of a change or a response. */
Cursor script_cursor(const Script *script, const Change *change, const Scene *scene,
                     Report *report);

/* For a label. */
static inline uint32_t line_of_spot(Spot spot)
{
    return spot.line + (spot.in_override ? OVERRIDE_LINE : 0);
}

static inline Spot spot_of_line(uint32_t line, const char *line_start, const char *at)
{
    return (Spot){line % OVERRIDE_LINE, line >= OVERRIDE_LINE, line_start, at};
}

#endif
