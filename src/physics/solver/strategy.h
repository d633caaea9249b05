/* Chooses between sweeps, which are cheap, and factoring, which is sure. */
#ifndef PHYSICS_SOLVER_STRATEGY_H
#define PHYSICS_SOLVER_STRATEGY_H

#include "physics/core/space.h"
#include "physics/solver/direct.h"
#include "physics/solver/pivoting.h"

typedef struct {
    Space *space;
    Solver iterative;
    Direct direct;
    Pivoting pivoting;
    IdList walls; /* at the index of each solver body that is a driven wall, which one it is */
} Solvers;

/* Two balls that are solved together count as no more unequal than this. The lighter one's true
 * mass would be lost in rounding, and changes the heavier one's motion by less than its inverse. */
#define MOST_MASS_RATIO 1e8

/* Empties the iterative solver, and makes room. False when memory runs out. */
bool solvers_begin(Solvers *solvers, size_t bodies, size_t rows);

/* Each row against a driven wall has a body of its own for it. Returns its index. */
uint32_t solvers_add_wall(Solvers *solvers, Id wall, Vec velocity);

/* Solves the iterative solver's rows. `sweeps` is how many they are expected to need; if factoring
 * costs less, it is done instead. False if the answer is unfinished. */
bool solvers_run(Solvers *solvers, Unknowns unknowns, double tolerance, double sweeps);

/* By factoring alone. False if that finds no answer, or would cost more than so many sweeps. */
bool solvers_factor(Solvers *solvers, Unknowns unknowns, double tolerance, double most_cost);

/* By pivoting, which takes ties too, from no impulses of the kind that it seeks. False, with the
 * solver as it was, if that finds no answer or the rows are too many. */
bool solvers_pivot(Solvers *solvers, Unknowns unknowns, double noise);

#endif
