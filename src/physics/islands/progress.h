/* The one rule that keeps the clock moving. Some motions have no end of events in a finite time, as
 * when balls collapse on each other or a linkage chatters. So the work that its events take adds to
 * each body's backlog, which shrinks as its own natural time goes by: the time in which it would
 * move or fall by about its radius. A body whose backlog is too large has jammed, and its island
 * goes on in contact steps, whose cost is bounded. */
#ifndef PHYSICS_ISLANDS_PROGRESS_H
#define PHYSICS_ISLANDS_PROGRESS_H

#include "physics/core/space.h"

/* In events of one body. Exact motion may cost this much for each natural time, which is about what
 * a processor can do as the scene plays, and this much more in one burst. */
#define ALLOWANCE 2e4
#define MOST_BACKLOG 5e4

/* The price of an event that exact motion cannot or need not follow: a rapid impact in a crowd, or
 * friction that leaves no answer. */
#define PENALTY (MOST_BACKLOG / 32)

/* `rate` is one over the natural time. Returns whether the body has jammed. */
static inline bool progress_add_backlog(const Space *space, Id body, double work, double rate)
{
    Dynamics *dynamics = dynamics_of(space, body);
    const double cleared = ALLOWANCE * rate * (space->now - dynamics->backlog_time);
    dynamics->backlog = (float)(greater(dynamics->backlog - cleared, 0) + work);
    dynamics->backlog_time = space->now;
    return dynamics->backlog > MOST_BACKLOG;
}

#endif
