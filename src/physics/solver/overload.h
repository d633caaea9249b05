/* A driven wall moves whatever it hits. Where links or friction leave the balls no way to yield,
 * there is no answer, and the impulses grow without end. The wall is then overloaded. */
#ifndef PHYSICS_SOLVER_OVERLOAD_H
#define PHYSICS_SOLVER_OVERLOAD_H

#include "physics/solver/strategy.h"

/* Where the answer is approximate, a wall may give so many times the momentum that would bring all
 * the balls to its speed from their own. */
#define MOST_LOAD 30

/* The most impulse that a wall may give: so much, and so much more for each m/s of its speed. */
typedef struct {
    double impulse, mass;
} LoadLimit;

/* Marks the walls that the solver's answer takes past the limit. If there are any it returns true,
 * and the answer must not be used. */
bool overload_mark(Solvers *solvers, LoadLimit limit);

#endif
