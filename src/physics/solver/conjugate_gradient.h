/* Sweeps crawl where contacts nearly oppose each other, as in a narrow wedge, or where a light ball
 * is caught between heavy ones. Once they have shown which contacts bear a load, the rest is a
 * linear problem, which conjugate gradients finish in about as many steps as it has rows. */
#ifndef PHYSICS_SOLVER_CONJUGATE_GRADIENT_H
#define PHYSICS_SOLVER_CONJUGATE_GRADIENT_H

#include "physics/solver/solver.h"

/* solver_run for the normal impulses, with that help if it needs it. Adds what it costs to `work`.
 * False if it finds no answer. */
bool conjugate_gradient_solve(Solver *solver, double tolerance, size_t most_sweeps, uint64_t *work);

#endif
