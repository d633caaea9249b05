/* One run of a scene with its parameters at some values, done a slice at a time. */
#ifndef SCENE_QUESTIONS_TRIAL_H
#define SCENE_QUESTIONS_TRIAL_H

#include "scene/questions/least_squares.h"
#include "scene/run/search.h"

/* Of reading a scene, in the engine's units. */
enum { LOAD_WORK = 2000 };

typedef enum { GOAL_COMPARISON, GOAL_LARGEST, GOAL_SMALLEST } GoalKind;

typedef struct {
    GoalKind kind;
    unsigned holds_at;     /* for a comparison: a set of Sides */
    Expression expression; /* for a comparison: the left side less the right */
} Goal;

bool parse_goal(Cursor *cursor, Goal *goal);

typedef struct {
    Line name;
    double value;     /* the scene's own */
    double low, high; /* NAN unless given */
} Unknown;

/* What all the trials of a question share. Each trial reads these texts afresh, since they may use
 * the parameters. */
typedef struct {
    Buffer text, overrides;
    Unknown unknowns[MOST_UNKNOWNS];
    size_t unknown_count;
    ARRAY(Line) goals, measures;
    Line ending;  /* a condition, or empty */
    double until; /* or INFINITY */
} Experiment;

/* From a cursor on the scene as it is. An unknown is written NAME or NAME=LOW..HIGH. */
bool experiment_read_unknown(Experiment *experiment, Cursor *cursor);
/* Appends a let statement for each unknown. */
void experiment_write_values(const Experiment *experiment, const double *values, Buffer *out);
/* With the unknowns' own values and ranges. */
Problem experiment_problem(const Experiment *experiment, size_t residuals);
void experiment_free(Experiment *experiment);

typedef enum {
    TRIAL_PENDING,
    TRIAL_DONE,
    TRIAL_FAILED,
    TRIAL_GAVE_UP,
    TRIAL_NO_MEMORY
} TrialStatus;

typedef struct {
    Search search;
    bool is_searching;
    ARRAY(Expression) expressions; /* the goals, and then the measures */
} Trial;

/* Free the trial whatever this returns. It gives up after `most_work`, which may be INFINITY. */
TrialStatus trial_begin(Trial *trial, const Experiment *experiment, const double *values,
                        double most_work);
TrialStatus trial_work(Trial *trial, uint64_t budget);
void trial_free(Trial *trial);

static inline Evaluation trial_result(const Trial *trial, size_t index)
{
    return expression_evaluate(&trial->expressions.items[index], &trial->search.model);
}

#endif
