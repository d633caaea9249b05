/* The queue's tournament shows which balls are coming up soon, so what they will need is fetched
 * from memory in stages beforehand. This changes no result. */
#ifndef PHYSICS_FAST_PREFETCH_EVENTS_H
#define PHYSICS_FAST_PREFETCH_EVENTS_H

#include "physics/broadphase/prefetch.h"
#include "physics/events/predict.h"

/* Call it when a ball's event has been replaced, which brings others up the tournament. */
void prefetch_events(const Scheduler *scheduler, Id ball);

#endif
