/* A solve or a sweep: many trials of one scene, which give a table. It works a slice at a time. */
#ifndef SCENE_QUESTIONS_QUESTION_H
#define SCENE_QUESTIONS_QUESTION_H

#include "scene/questions/least_squares.h"
#include "scene/questions/roots.h"
#include "scene/run/search.h"

typedef enum { WORK_PENDING, WORK_DONE, WORK_FAILED } WorkStatus;

/* Of reading a scene, in the engine's units. */
enum { LOAD_WORK = 2000 };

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
/* With the unknowns' ranges. */
Problem experiment_problem(const Experiment *experiment, size_t residuals);
/* The scene with those values, and with `more` as further overrides. */
bool experiment_load(const Experiment *experiment, const double *values, const char *more,
                     Model *model, Report *report);
void experiment_free(Experiment *experiment);

enum { MOST_POINTS = 1000000 };

typedef struct {
    Experiment experiment;
    size_t unbounded_count; /* of a solve: the unknowns that have no range */
    ARRAY(Values) points;   /* the solutions, or the values of a sweep */
    bool has_points;
    ARRAY(double) cells; /* a row for each point that is done: the unknowns, t and the measures */

    Roots roots; /* of one unknown */
    /* Several are found by least squares, from one starting point after another. */
    LeastSquares solver;
    size_t starts; /* begun so far */
    bool is_solving;
    Values weights;   /* of the goals, which make their units not matter */
    Values roundings; /* of the weighted misses, at the solver's best values */

    /* The trial in hand. */
    bool is_trying;
    Values values;
    Search search;
    ARRAY(Expression) expressions; /* the goals, and then the measures */

    size_t trials;
    double most_work; /* for a trial that may never end */
    bool has_given_up, is_second_round;
    Line approximation; /* of the first row that has one */
    Values nearest;
    double nearest_miss;
} Question;

/* The caller then fills in the experiment's text and ending. */
Question question_empty(void);
void question_free(Question *question);

/* From a cursor on the scene as it is. */
bool question_read_goal(Question *question, Cursor *cursor);
/* Call one of these last. With 0 points, a sweep takes the steps of the unknown's slider. */
bool question_begin_solve(Question *question, const Scene *scene, Report *report);
bool question_begin_sweep(Question *question, const Scene *scene, size_t points, Report *report);

WorkStatus question_work(Question *question, uint64_t budget);

static inline size_t question_columns(const Question *question)
{
    return question->experiment.unknown_count + 1 + question->experiment.measures.count;
}

/* For a solve that has a solution: what the user should know about it, or nothing. */
Line question_remark(const Question *question);
/* For one that has none: sentences that say where it looked, and give the nearest miss. */
Line question_why_unsolved(const Question *question);

#endif
