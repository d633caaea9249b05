/* Finds when a ball next needs attention, and puts that time in the queue.
 *
 * An event only says "check this ball then", so a prediction that another impact has made stale
 * needs no cancelling: the check finds nothing, and predicts again. */
#ifndef PHYSICS_EVENTS_PREDICT_H
#define PHYSICS_EVENTS_PREDICT_H

#include "physics/islands/pile_step.h"

typedef struct {
    Space *space;
    Grid *grid;
    const Ledger *ledger;
} Scheduler;

static inline double after_now(const Space *space, double wait)
{
    return space->now + time_after_rounding(space->now, wait);
}

/* After the ball's motion has changed, or it has been checked. */
void predict(Scheduler *scheduler, Id ball, Neighbours neighbours);

/* The same for every ball. A check that a change has made due now may be kept, since no prediction
 * would find it. */
void predict_all(Scheduler *scheduler, bool keeps_due);

/* A mover whose motion has changed may now reach any ball sooner. A prediction that has become too
 * early does no harm. */
void predict_for_mover(Scheduler *scheduler, Id mover);

/* For a ball that has just entered a cell: takes its new neighbours into account. */
void predict_after_crossing(Scheduler *scheduler, Id ball, Block ahead);

/* Queues a check at `check_time`, or a crossing if that comes first. */
void predict_schedule(Scheduler *scheduler, Id ball, Motion motion, double check_time);

/* For those that were members of a pile, once it has taken a step. */
void predict_after_step(Scheduler *scheduler, const PileStep *step);

/* Whether their island's series holds them together, and so watches them itself. */
bool predict_is_held(const Scheduler *scheduler, Id ball, Id other);

static inline void predict_check_now(Scheduler *scheduler, Id ball)
{
    predict_schedule(scheduler, ball, motion_of(scheduler->space, ball), scheduler->space->now);
}

#endif
