/* When a pair will next need attention, found by conservative advancement. */
#ifndef PHYSICS_COLLISION_TIME_OF_IMPACT_H
#define PHYSICS_COLLISION_TIME_OF_IMPACT_H

#include "physics/collision/narrowphase.h"

/* The time of impact where a parabola and a convex shape no longer suffice: for a ball on a path,
 * and for any ball and an arc. The gap is written as a polynomial in time, and its first root
 * found. */

/* As time_of_impact. A pair that touches already is next due when it has sunk by rounding; if it is
 * hidden, when the ball comes over another part of the wall. */
double curved_time_of_impact(const Space *space, const Pair *pair, const Gap *gap, bool is_hidden,
                             double horizon);

/* Writes polynomials that are positive while the same part of a wall stays the nearest: its face,
 * or one end. `ahead` is the ball's position as seen from the wall. Returns how many. */
size_t curved_region_edges(const Fixture *wall, const Gap *gap, const VecPolynomial *ahead,
                           double tolerance, Polynomial edges[2]);

/* The wait until the pair strikes or comes to press, or INFINITY if that is past `horizon`. It may
 * fall short, but is never too long. */
double time_of_impact(Pair pair, Gap gap, double horizon);

/* A slow pair in a pile is the solver's business until it sinks to MAX_PENETRATION. Past that each
 * check allows a little more, so that time moves on even if the pair stays pressed. */
double time_to_sink(const Pair *pair, const Gap *gap);

#endif
