/* Finds the impulses for the rows of a round, gives them to the balls, and books them. */
#ifndef PHYSICS_IMPACTS_ROUND_SOLVE_H
#define PHYSICS_IMPACTS_ROUND_SOLVE_H

#include "physics/impacts/instant.h"

typedef enum {
    ROUND_REBOUND,
    ROUND_MEND, /* of rods and joins */
    ROUND_STOP, /* of rigid touches */
} RoundKind;

/* If there is no answer, or a driven wall has stalled, it changes nothing. */
Answer round_solve(Instant *instant, RoundKind kind);

#endif
