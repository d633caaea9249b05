/* Solves for one unknown. It keeps every value that has been tried, in order, and asks for one more
 * wherever two neighbours leave something undecided. */
#ifndef SCENE_QUESTIONS_ROOTS_H
#define SCENE_QUESTIONS_ROOTS_H

#include "scene/model/tracking.h"

typedef enum { GOAL_COMPARISON, GOAL_LARGEST, GOAL_SMALLEST } GoalKind;

typedef struct {
    double at;
    double miss;     /* the goal's difference, or minus what is to be largest; NAN for no result */
    double rounding; /* of the miss */
    int sign;        /* of the miss, or of its excess over the best; 0 if that is within rounding */
    double work;
    bool is_coarse; /* it was tried to cover the ground */
    bool has_given_up;
} Attempt;

typedef struct {
    double at;
    bool is_edge; /* of an interval, all of which meets an equation or is equally good */
} Root;

/* Set the fields down to `usual_work`, and zero the rest. */
typedef struct {
    GoalKind kind;
    unsigned holds_at;     /* for a comparison: a set of Sides */
    double own, low, high; /* the last two are NAN if it has no range */
    double usual_work;     /* that a trial gets */
    size_t coarse_count;
    bool asked_coarse, is_combing, is_solved;
    double spare_work; /* spent on combing, or on seeking a nearer root */
    double noise;      /* that the results have shown, beyond their own rounding */
    ARRAY(Attempt) attempts;
} Roots;

/* NAN once it has finished. */
double roots_next(Roots *roots);
/* How much work a trial at this value deserves. */
double roots_work_allowed(const Roots *roots, double at);
void roots_take(Roots *roots, double at, Evaluation result, bool has_given_up, double work);
/* Once it has finished: has it try again those that gave up, if they could give a better answer.
 * Returns whether they could. */
bool roots_forget_given_up(Roots *roots);

/* The first solution from the attempt with this index on, which it moves on; or NAN. */
Root roots_solution(const Roots *roots, size_t *index);
/* The one that is nearest to the scene's own value, and an edge only if there is no other. */
Root roots_nearest(const Roots *roots);

/* Whether it has stopped at its limit, with the results too irregular to be sure of every root. */
bool roots_are_incomplete(const Roots *roots);
bool roots_hold_everywhere(const Roots *roots);

#endif
