/* Solves the solver's contacts by factoring a matrix, so that neither the depth of a pile nor its
 * ratio of masses slows the answer down. */
#ifndef PHYSICS_SOLVER_DIRECT_H
#define PHYSICS_SOLVER_DIRECT_H

#include "physics/solver/skyline.h"

/* A smooth contact, or one side of a rough contact's friction cone. */
typedef struct {
    uint32_t a, b;
    Vec direction;
    double target;
    double mass;
    double impulse, surplus; /* of the speed over the target; one of the two must come to zero */
    double impulse_step, surplus_step;
    double weight;
} Edge;

typedef struct {
    Skyline matrix;
    ARRAY(Edge) edges;
    ARRAY(Vec) free_velocities, velocities, steps; /* one for each body */
} Direct;

/* After skyline_plan: about how many sweeps it would cost. */
double direct_cost(const Direct *direct, const Solver *solver);

/* After skyline_plan. Fails when memory runs out. */
bool direct_allocate(Direct *direct, const Solver *solver);

/* Leaves the answer in the solver as solver_run does, and adds what it costs to `work`. False, with
 * the solver as it was, if it finds none. */
bool direct_solve(Direct *direct, Solver *solver, bool with_friction, double tolerance,
                  uint64_t *work);

#endif
