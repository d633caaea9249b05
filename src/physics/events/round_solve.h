/* Finds the impulses for the touches and the limits that a round has put in the solver. */
#ifndef PHYSICS_EVENTS_ROUND_SOLVE_H
#define PHYSICS_EVENTS_ROUND_SOLVE_H

#include "physics/events/instant.h"

/* To open a wedge of half-angle A at unit speed takes impulses of 1 / (2 A^2). Walls that are
 * closer to parallel than three decimals can tell leave no room. */
#define MOST_WEDGE_IMPULSE 2e6

static inline size_t round_sweeps(size_t rows)
{
    return 200 + 4 * (rows < 200 ? rows : 200);
}

typedef struct {
    bool has_normals;  /* their impulses were found */
    bool has_friction; /* and so were those of friction against links or driven walls, if any */
} RoundAnswer;

/* `stopping` is for a round of rigid touches, and `fastest` is the top speed in the solver. */
RoundAnswer round_solve(Instant *instant, bool stopping, double fastest);

#endif
