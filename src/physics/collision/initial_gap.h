/* Pairs that start a little apart or overlapping, because people type three decimals. Moving them
 * would change the user's numbers, so each such pair measures its gap from where it started. */
#ifndef PHYSICS_COLLISION_INITIAL_GAP_H
#define PHYSICS_COLLISION_INITIAL_GAP_H

#include "physics/collision/narrowphase.h"

/* The gap that a pair which starts so is to count as touching, or GAP_IGNORED if it is too deep. */
double initial_gap_for(const Pair *pair, const Gap *gap, bool allow_overlap);

/* Whether the gap is one that is worth keeping: the end of a floor's next segment is no support
 * while the ball is over this one. */
bool initial_gap_counts(const Space *space, const Pair *pair, const Gap *gap,
                        Neighbours neighbours);

/* For a pair that has just been put down in a running world. */
void initial_gap_seat(Space *space, Id ball, Id other, Neighbours neighbours);
/* Ends all of a ball's. */
void initial_gap_forget(Space *space, Id ball);
/* Whether it has one that it rests at. */
bool initial_gap_seats(const Space *space, Id ball);

/* Ends those of the ball's initial gaps whose pairs have parted. */
void initial_gap_review(Space *space, Id ball);

#endif
