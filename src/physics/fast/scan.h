/* What a small ball in free fall will meet first. A gas spends half of its time finding that. */
#ifndef PHYSICS_FAST_SCAN_H
#define PHYSICS_FAST_SCAN_H

#include "physics/broadphase/neighbours.h"

typedef struct {
    double wait;
    Id partner;          /* a hint: of two that come at nearly the same time, it may be either */
    unsigned exceptions; /* things that are touching it, or that are not in free fall */
} Scan;

/* Small balls are sought only in the block. If it holds the ball itself, that counts as one
 * exception. */
Scan scan_neighbours(Grid *grid, Id ball, const Motion *motion, Block block);

#endif
