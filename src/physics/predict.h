/* Finds when a ball next needs attention, and puts that time in the queue.
 *
 * An event only says "look at this ball then", so a prediction that another impact has made stale
 * needs no cancelling: the look finds nothing, and predicts again. */
#ifndef PHYSICS_PREDICT_H
#define PHYSICS_PREDICT_H

#include "physics/pair.h"

#include <float.h>

/* Rounding must not turn "soon" into "now", or time would stand still. */
static inline double after_now(const CaromWorld *world, double wait)
{
    return world->now + greater(wait, world->now * DBL_EPSILON + DBL_MIN);
}

/* After the ball's motion has changed, or it has been looked at. */
void predict(CaromWorld *world, Id ball, Neighbours neighbours);

/* The same for every ball that is awake. */
void predict_all(CaromWorld *world);

/* For a ball that has just entered a cell: takes its new neighbours into account. */
void predict_on(CaromWorld *world, Id ball, Block ahead);

/* Queues a look at `look_time`, or a crossing if that comes first. */
void predict_schedule(CaromWorld *world, Id ball, Motion motion, double look_time);

/* For a crowded ball, up to date, that is known to meet nothing before the next tick. */
void predict_nothing(CaromWorld *world, Id ball);

static inline void predict_look_now(CaromWorld *world, Id ball)
{
    predict_schedule(world, ball, motion_of(world, ball), world->now);
}

#endif
