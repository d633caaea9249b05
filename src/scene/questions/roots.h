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
    double work;
    bool has_given_up;
    bool is_coarse; /* it is one of the first, widely spaced samples */
    int sign;       /* of the miss less the level that is sought; 0 if that is within rounding */
} Trial;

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

    /* The first and the last are at infinity and have given up, so that all others have neighbours.
     */
    ARRAY(Trial) trials;
    size_t best; /* the index of the one that comes nearest to the goal */
    /* With no range there is at most one: that nearest to the scene's own value, and an edge only
     * if there is no other. */
    ARRAY(Root) solutions;
    size_t coarse_count;
    bool asked_coarse, is_scanning;
    double spare_work; /* spent on scanning, or on seeking a nearer root */
    double noise;      /* that the results have shown, beyond their own rounding */
} Roots;

/* NAN once it has finished. */
double roots_next(Roots *roots);
/* How much work a trial at this value deserves, if there is no range. */
double roots_work_allowed(const Roots *roots, double at);
void roots_take(Roots *roots, double at, Evaluation result, bool has_given_up, double work);
/* Has it try again those that gave up, or with no range the scene's own value. Returns whether
 * there are any. */
bool roots_forget_given_up(Roots *roots);

/* Whether it has stopped at its limit, with the results too irregular to be sure of every root. */
bool roots_are_incomplete(const Roots *roots);
bool roots_hold_everywhere(const Roots *roots);

#endif
