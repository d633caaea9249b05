/* A symmetric matrix with a 2 by 2 block for each ball and each contact, and its factors.
 * Each row is stored from its first entry to the diagonal. */
#ifndef PHYSICS_SOLVER_SKYLINE_H
#define PHYSICS_SOLVER_SKYLINE_H

#include "base/lanes.h"
#include "physics/solver/system.h"

/* Puts a system's bodies in reverse Cuthill-McKee order, which keeps neighbours close. A matrix in
 * that order has its entries near the diagonal. Factoring a chain then costs time in proportion to
 * its length, and a pile that times the square of its width. */

/* The ground and the driven walls have no place. */
typedef struct {
    IdList neighbours, neighbours_end; /* those of body n end at neighbours_end[n] */
    IdList order, place; /* the body at each place, and the place of each body or NO_ID */
} Ordering;

void ordering_find(Ordering *ordering, const System *system);

/* A 2 by 2 block, as its columns. */
typedef struct {
    Lanes x, y;
} MatrixBlock;

typedef struct {
    Ordering ordering;
    IdList first_column;    /* for each row of blocks */
    ARRAY(size_t) diagonal; /* for each row of blocks, its index in `entries` */
    ARRAY(MatrixBlock) entries;
    ARRAY(Lanes) unknowns;
    double cost; /* multiplications in one factoring */
} Skyline;

/* Orders the system's bodies, and works out the cost. */
void skyline_plan(Skyline *matrix, const System *system);
void skyline_allocate(Skyline *matrix, const System *system);

/* Makes it the matrix of the bodies' masses. */
void skyline_set_masses(Skyline *matrix, const System *system);
/* Couples a ball to another, or to the ground, along a direction. The weight is a mass. */
void skyline_add_spring(Skyline *matrix, uint32_t a, uint32_t b, Vec direction, double weight);
void skyline_factor(Skyline *matrix);
/* Turns an impulse on each ball into its change of velocity. The ground's becomes zero. */
void skyline_solve(const Skyline *matrix, Vec *vectors);

#endif
