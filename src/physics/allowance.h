/* Pairs that start a little apart or overlapping, because people type three decimals. Moving them
 * would change the user's numbers, so each such pair measures its gap from where it started. */
#ifndef PHYSICS_ALLOWANCE_H
#define PHYSICS_ALLOWANCE_H

#include "physics/body.h"

#include <carom/world.h>

/* As shares of the smaller radius: the gap or overlap that counts as touching at the start, and the
 * overlap that does where overlaps are allowed. */
#define TOUCHING_AT_START 0.01
#define TOUCHING_IF_ALLOWED 0.1

/* The gap of a pair so deep in each other that they take no notice until they part. */
#define ALLOWANCE_IGNORED (-INFINITY)

/* Two balls have one entry each. The world keeps the entries in order of `ball`. */
typedef struct {
    Id ball, other;
    double gap; /* that counts as touching; 0 once the allowance has ended */
} Allowance;

double allowance_of(const CaromWorld *world, Id ball, Id other);

/* Ends those of the ball's allowances whose pairs have parted. */
void allowance_review(CaromWorld *world, Id ball);

#endif
