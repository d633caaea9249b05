/* A solve or a sweep: many trials of one scene, which give a table. It works a slice at a time. */
#ifndef SCENE_QUESTIONS_QUESTION_H
#define SCENE_QUESTIONS_QUESTION_H

#include "scene/questions/roots.h"
#include "scene/questions/trial.h"

typedef ARRAY(Values) ValuesList;

/* Several unknowns are found by least squares, from one starting point after another. */
typedef struct {
    size_t starts; /* begun so far */
    bool is_solving;
    LeastSquares solver;
    Values weights;   /* of the goals, which make their units not matter */
    Values roundings; /* of the weighted misses, at the solver's best values */
    ValuesList solutions;
} Equations;

enum { MOST_POINTS = 1000000 };

typedef struct {
    Experiment experiment;
    Roots roots;
    Equations equations;
    ValuesList points; /* the solutions, or the values of a sweep */
    bool has_points;
    ARRAY(double) cells; /* a row for each point that is done: the unknowns, t and the measures */

    Trial trial;
    Values values; /* of that */
    bool is_trying;
    size_t trials;
    double most_work; /* for a trial that may never end */
    bool has_given_up, is_patient;
    bool gives_edge;
    Line approximation; /* of the first row that has one */
    Values nearest;
    double nearest_miss;
} Question;

typedef enum { QUESTION_PENDING, QUESTION_DONE, QUESTION_NO_MEMORY } QuestionStatus;

/* The caller then fills in the experiment's text and ending. */
Question question_empty(void);
void question_free(Question *question);

/* From a cursor on the scene as it is. */
bool question_read_goal(Question *question, Cursor *cursor);
/* Call one of these last. With 0 points, a sweep takes the steps of the unknown's slider. */
bool question_begin_solve(Question *question, const Scene *scene, Report *report);
bool question_begin_sweep(Question *question, const Scene *scene, size_t points, Report *report);

QuestionStatus question_work(Question *question, uint64_t budget);

static inline size_t question_columns(const Question *question)
{
    return question->experiment.unknown_count + 1 + question->experiment.measures.count;
}

/* For a solve that has a solution: what the user should know about it, or nothing. */
Line question_remark(const Question *question);
/* For one that has none: sentences that say where it looked, and give the nearest miss. */
Line question_why_unsolved(const Question *question);

#endif
