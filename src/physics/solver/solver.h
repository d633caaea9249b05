/* Chooses among the three ways to solve a system. */
#ifndef PHYSICS_SOLVER_SOLVER_H
#define PHYSICS_SOLVER_SOLVER_H

#include "physics/solver/interior_point.h"
#include "physics/solver/pivoting.h"
#include "physics/solver/sweeps.h"

typedef struct {
    System system;
    Pivoting pivoting;
    Sweeps sweeps;
    InteriorPoint interior_point;
} Solver;

typedef enum {
    ANSWER_FINISHED,
    ANSWER_UNFINISHED,
    ANSWER_NONE, /* the rows contradict each other, and the impulses are huge */
} Answer;

/* From the rows' warm start. `sweeps` is how many it is expected to need, and it may spend twice
 * that: on factoring if it can, and otherwise on sweeps. */
Answer solver_approximate(Solver *solver, double tolerance, double sweeps);

/* From no impulses, and by pivoting if that can be done. Speeds below `noise` are rounding. */
Answer solver_solve(Solver *solver, double noise);

#endif
