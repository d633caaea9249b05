/* A short cut for what a gas does all day: small balls in free fall, meeting a ball or a wall
 * elastically, in a third of the general engine's instructions. It rounds differently, so the two
 * find the same impacts and agree on each to rounding, but not to the bit; a gas is chaotic, and
 * magnifies the difference. Each function returns false, having changed nothing, at the sight of
 * anything else. */
#ifndef PHYSICS_FAST_FREE_FLIGHT_H
#define PHYSICS_FAST_FREE_FLIGHT_H

#include "physics/events/predict.h"

/* In place of instant_resolve. */
bool free_flight_resolve(Grid *grid, Ledger *ledger, Id ball);

/* In place of predict_after_crossing, for a ball that has just entered a cell. */
bool free_flight_cross(Grid *grid, Id ball, Block ahead);

/* Call it when a ball's event has been replaced. The queue's tournament then shows which balls are
 * coming up soon, and what they will need is fetched from memory. This changes no result. */
void prefetch_events(const Grid *grid, Id ball);

#endif
