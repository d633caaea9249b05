/* Pairs that start a little apart or overlapping, because people type three decimals. Moving them
 * would change the user's numbers, so each such pair measures its gap from where it started. */
#ifndef PHYSICS_COLLISION_INITIAL_GAP_H
#define PHYSICS_COLLISION_INITIAL_GAP_H

#include "physics/collision/narrowphase.h"

/* The gap that a pair which starts so is to count as touching, or GAP_IGNORED if it is too deep. */
double initial_gap_for(const Pair *pair, const Gap *gap, bool allow_overlap);

/* Ends those of the ball's initial gaps whose pairs have parted. */
void initial_gap_review(Space *space, Id ball);

#endif
