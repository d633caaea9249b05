/* In a large world nearly every ball that an event touches has to come from main memory, and
 * waiting for it takes longer than the physics. The queue's tournament shows who is coming up soon,
 * so what they will need is fetched in stages beforehand. This changes no result. */
#ifndef PHYSICS_FORESEE_H
#define PHYSICS_FORESEE_H

#include "physics/world.h"

/* Small worlds fit in the processor's cache. In middling ones only the cheap stages pay. */
enum { FORESEE_FROM_BALLS = 3000, FORESEE_ALL_FROM_BALLS = 30000 };

/* Call it when a ball's event has been replaced, which brings others up the tournament. */
void foresee(const CaromWorld *world, Id ball);
/* Call it for each ball in turn, on a pass that seeks the neighbours of them all. */
void foresee_in_order(const CaromWorld *world, Id ball);

#endif
