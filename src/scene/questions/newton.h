/* Solves for several unknowns by Newton's method, from one starting point after another. */
#ifndef SCENE_QUESTIONS_NEWTON_H
#define SCENE_QUESTIONS_NEWTON_H

#include "scene/questions/trial.h"

typedef struct {
    double of[MOST_UNKNOWNS];
} Values;

typedef ARRAY(Values) ValuesList;

/* A zeroed one is ready. */
typedef struct {
    size_t starts, rounds; /* begun so far; and from this start */
    bool has_base;
    Values base, miss;
    size_t column; /* of the slopes, while they are being measured */
    double slopes[MOST_UNKNOWNS][MOST_UNKNOWNS];
    Values step;
    double share; /* of the step that is being tried */
    ValuesList solutions;
} Newton;

/* False once it has finished. */
bool newton_next(Newton *newton, const Experiment *experiment, Values *values);
/* Takes the goals' differences at those values. False when memory runs out. */
bool newton_take(Newton *newton, const Experiment *experiment, Values values, Values miss);

#endif
