/* One round of an instant: which touches take part, what is asked of them, and their impulses. */
#ifndef PHYSICS_IMPACTS_ROUND_H
#define PHYSICS_IMPACTS_ROUND_H

#include "physics/impacts/instant.h"

/* Whether a rod or a join is being broken, as by the velocities of the start. That must be mended
 * in a round of its own: mixed with rebounds, it could add energy. */
bool round_must_mend(const Instant *instant);

/* Applies and books the impulses. With no answer it has changed nothing but to make the touches
 * rigid. An unfinished one means that they could not be stopped, and more rounds would not help. */
Answer round_take(Instant *instant);

#endif
