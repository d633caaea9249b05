/* A script: all that a scene's text says. That is the scene at its start, and the statements that
 * act later. The models of one run share it. */
#ifndef SCENE_MODEL_SCRIPT_H
#define SCENE_MODEL_SCRIPT_H

#include "scene/data/statement.h"

enum { SCRIPT_MOST_CHANGES = 10000, SCRIPT_MOST_CUES = 2000, SCRIPT_MOST_EVENTS = 1000 };
enum { MOST_CHOICES = 8, MOST_WHYS = 16 };

typedef ARRAY(const Statement *) StatementList;

/* A statement that follows `at T`, or an edit that was made at that time. */
typedef struct {
    const Statement *statement;
    double time;
    bool waits;    /* for all else at its time to happen first */
    size_t serial; /* of an edit; otherwise 0 */
} Change;

/* A statement that follows `when` or `whenever`. */
typedef struct {
    const Statement *statement;
    size_t event;
} Response;

/* The condition that some `when` lines share, or some `whenever` lines. */
typedef struct {
    Condition condition;
    bool repeats;
} ScriptEvent;

typedef struct {
    size_t users;
    Buffer text; /* decoded; empty if it was a particle file, or too large to keep */
    Buffer overrides;
    bool has_returns,
        has_mark; /* the file's lines end in CR LF; it starts with a byte order mark */
    Symbols symbols;
    Scene start;
    Scene catalogue; /* the start with every change made, which so knows every name */

    ARRAY(Statement *) statements; /* it owns all that the other lists and its scenes point to */
    StatementList definitions;     /* the lets and the settings */
    ARRAY(Change) changes;         /* in order of time */
    ARRAY(Response) responses;
    ARRAY(ScriptEvent) events;
    StatementList resumptions; /* of a saved moment */
    CaromTotals earlier;       /* the counts that those carry over */
    StatementList lab;         /* the lines about measurements */
    StatementList cues;        /* the steps of a lesson, each followed by its other lines */
    size_t step_count;
    size_t edition; /* counts the times that its changes have been altered */
} Script;

Script *script_create(void);
/* Accepts NULL. */
void script_release(Script *script);

/* Takes over what the statement holds, and leaves it empty. */
Statement *script_keep(Script *script, Statement *statement);

/* Puts it after all that come no later. */
bool script_add_change(Script *script, Change change);

/* These two report what is wrong. */
void script_add_response(Script *script, const Statement *statement, Report *report);
void script_add_cue(Script *script, const Statement *cue, Report *report);

/* A step's lines, as indices of cues. Cue 0 is always a step, so elsewhere 0 stands for none. */
typedef struct {
    size_t text, end, why_count;
    size_t choices[MOST_CHOICES], choice_count;
    unsigned right; /* a bit for each choice */
    size_t guess, goal;
} Step;

static inline bool step_asks(const Step *step)
{
    return step->choice_count > 0 || step->guess != 0;
}

/* Steps count from 1. One that the script does not have is empty. */
Step script_step(const Script *script, size_t number);

#endif
