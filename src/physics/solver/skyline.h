/* A symmetric matrix with a 2 by 2 block for each ball and each contact, and its Cholesky factor.
 *
 * The balls are put in reverse Cuthill-McKee order, which keeps neighbours close, and each row is
 * stored from its first entry to the diagonal. A chain then costs time in proportion to its length,
 * and a pile that times the square of its width. */
#ifndef PHYSICS_SOLVER_SKYLINE_H
#define PHYSICS_SOLVER_SKYLINE_H

#include "physics/solver/solver.h"

typedef struct {
    IdList neighbours, neighbours_end; /* those of body n end at neighbours_end[n] */
    IdList order, place;               /* the body at each place, and the place of each body */
    IdList first_column;               /* for each row */
    ARRAY(size_t) diagonal;            /* for each row, its index in `entries` */
    ARRAY(double) entries;
    ARRAY(double) unknowns;
    double cost; /* multiplications in one factoring */
} Skyline;

/* Orders the solver's bodies, and works out the cost. These two fail when memory runs out. */
bool skyline_plan(Skyline *matrix, const Solver *solver);
bool skyline_allocate(Skyline *matrix);

/* Makes it the matrix of the bodies' masses. */
void skyline_set_masses(Skyline *matrix, const Solver *solver);
/* Ties two bodies together along a direction. The weight is a mass. */
void skyline_add_tie(Skyline *matrix, uint32_t a, uint32_t b, Vec direction, double weight);
void skyline_factor(Skyline *matrix);
/* Turns an impulse on each body into its change of velocity. The ground's becomes zero. */
void skyline_solve(const Skyline *matrix, Vec *vectors);

#endif
