/* Solves for one unknown. It keeps every value that has been tried, in order, and asks for one more
 * wherever two neighbours leave something undecided. */
#ifndef SCENE_QUESTIONS_ROOTS_H
#define SCENE_QUESTIONS_ROOTS_H

#include "scene/questions/trial.h"

typedef struct {
    double at;
    double miss; /* the goal's difference, or minus what is to be largest; NAN for no result */
    int sign;    /* 0 if that is within rounding */
} Attempt;

typedef struct {
    GoalKind kind;
    unsigned holds_at;
    double own, low, high; /* the last two are NAN if it has no range */
    size_t spread;         /* values that have been tried to cover the ground */
    ARRAY(Attempt) probes;
} Roots;

/* NAN once it has finished. */
double roots_next(Roots *roots);
/* False when memory runs out. */
bool roots_take(Roots *roots, double at, Evaluation result);

/* The first solution at or after the probe with this index, which it moves on; or NAN. */
double roots_solution(const Roots *roots, size_t *index);

#endif
