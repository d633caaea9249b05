/* Puts a system's bodies in reverse Cuthill-McKee order, which keeps neighbours close. A matrix in
 * that order has its entries near the diagonal. Factoring a chain then costs time in proportion to
 * its length, and a pile that times the square of its width. */
#ifndef PHYSICS_SOLVER_ORDERING_H
#define PHYSICS_SOLVER_ORDERING_H

#include "physics/solver/system.h"

/* The ground and the driven walls have no place. */
typedef struct {
    IdList neighbours, neighbours_end; /* those of body n end at neighbours_end[n] */
    IdList order, place; /* the body at each place, and the place of each body or NO_ID */
} Ordering;

/* Fails when memory runs out. */
bool ordering_find(Ordering *ordering, const System *system);

#endif
