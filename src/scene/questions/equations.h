/* Solves for several unknowns by least squares, from one starting point after another. */
#ifndef SCENE_QUESTIONS_EQUATIONS_H
#define SCENE_QUESTIONS_EQUATIONS_H

#include "scene/questions/trial.h"

typedef ARRAY(Values) ValuesList;

/* A zeroed one is ready. */
typedef struct {
    size_t starts; /* begun so far */
    bool is_solving;
    LeastSquares solver;
    Values weights;   /* of the goals, which make their units not matter */
    Values roundings; /* of the weighted misses, at the solver's best values */
    ValuesList solutions;
} Equations;

/* False once it has finished. */
bool equations_next(const Equations *equations, const Experiment *experiment, Values *values);
/* Takes the goals' differences at those values. False when memory runs out. */
bool equations_take(Equations *equations, const Experiment *experiment, const Evaluation *misses);
void equations_free(Equations *equations);

#endif
