/* A model: a running world, the scene that it was built from, and the script that they follow. */
#ifndef SCENE_MODEL_MODEL_H
#define SCENE_MODEL_MODEL_H

#include "scene/model/build.h"
#include "scene/model/tracking.h"

enum { SCRIPT_MOST_CHANGES = 10000, SCRIPT_MOST_LESSON_LINES = 2000, SCRIPT_MOST_EVENTS = 1000 };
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

/* All that a scene's text says: the scene at its start, and the statements that act later. The
 * models of one run share it. */
typedef struct {
    size_t users;
    Buffer text; /* decoded; empty if it was a particle file, or too large to keep */
    Buffer overrides;
    bool has_returns; /* the file's lines end in CR LF */
    bool has_mark;    /* it starts with a byte order mark */
    Symbols symbols;
    Scene start;
    Scene final_scene; /* the start with every change made, which so knows every name */

    ARRAY(Statement *) statements; /* it owns all that the other lists and its scenes point to */
    StatementList definitions;     /* the lets and the settings */
    ARRAY(Change) changes;         /* in order of time */
    ARRAY(Response) responses;
    ARRAY(ScriptEvent) events;
    StatementList resumptions;  /* of a saved moment */
    CaromTotals earlier;        /* the counts that those carry over */
    StatementList lab;          /* the lines about measurements */
    StatementList lesson_lines; /* the steps of a lesson, each followed by its other lines */
    size_t step_count;
    size_t edition; /* counts the times that its changes have been altered */
} Script;

Script *script_create(void);
/* Accepts NULL. */
void script_release(Script *script);

/* Takes over what the statement holds, and leaves it empty. */
Statement *script_keep(Script *script, Statement *statement);

/* Puts it after all that come no later. */
void script_add_change(Script *script, Change change);

/* These two report what is wrong. */
void script_add_response(Script *script, const Statement *statement, Report *report);
bool script_add_lesson_line(Script *script, const Statement *line, Report *report);

/* A step's lines, as indices in `lesson_lines`. The first is always a step, so elsewhere 0 stands
 * for none. */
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

/* A zeroed model is empty. */
typedef struct Model {
    Scene scene; /* as of the last change; only the world knows where things are now */
    CaromWorld *world;
    Script *script;
    size_t changes_made;

    Window window;
    ARRAY(ReadoutPlan) readouts;  /* those that its script had at its start */
    ARRAY(ConditionPlan) watches; /* one for each event */
    RunningTotals totals;         /* which those read; valid while a window is open */
    size_t totals_listed;         /* how many readouts and watches they are for */
    size_t responses_made;        /* by events, in all */
    size_t next_response;         /* of an event that is part done */
    size_t firings_now;           /* at the time of the last */
    double last_firing;
    uint64_t work; /* that the last advance took */
} Model;

/* These return false, and leave the new model empty, if the library runs out of memory. */
bool model_start(Script *script, Model *model);
/* The same on the exact engine, whatever the scene says. */
bool model_start_exact(Script *script, Model *model);
bool model_clone(const Model *model, Model *copy);

/* A model that is still at its start takes up the readouts and the events that its script has
 * gained. */
void model_prepare(Model *model);
/* Then it takes up a saved moment. Returns a `resume` line whose numbers are unsound, or NULL. */
const Statement *model_resume(Model *model);

static inline double model_time(const Model *model)
{
    return carom_world_time(model->world);
}

static inline CaromTotals model_totals(const Model *model)
{
    CaromTotals totals = carom_world_totals(model->world);
    const CaromTotals *earlier = &model->script->earlier;
    totals.impacts += earlier->impacts;
    totals.lost += earlier->lost;
    totals.work += earlier->work;
    totals.heat += earlier->heat;
    return totals;
}

/* These three go by the scene's indices. */
static inline CaromBall model_ball(const Model *model, size_t ball)
{
    return scene_read_ball(&model->scene, model->world, ball);
}

static inline CaromLink model_link(const Model *model, size_t link)
{
    return carom_world_link(model->world, model->scene.links.items[link].index);
}

/* One of those that the last advance stopped at. */
CaromImpact model_impact(const Model *model, size_t index);

static inline size_t model_impact_count(const Model *model)
{
    return carom_world_impacts(model->world, &(const CaromImpact *){NULL});
}

/* Whether its script has gained a readout since it started, so that only a new run can give it. */
static inline bool model_lacks_readouts(const Model *model)
{
    return model->readouts.count < model->script->symbols.readouts.count &&
           model_time(model) > model->script->start.settings.time;
}

size_t model_bytes(const Model *model);

void model_free(Model *model);

/* The present value of a formula that uses no velocity and no other ball. A number is given as x.
 * `ball` may be NULL. */
Vec formula_value(const Model *model, FormulaId id, Vec place, const SceneBall *ball);

/* Where an end of a link or a pulley is now. */
Vec anchor_place(const Model *model, const Anchor *anchor);

#endif
