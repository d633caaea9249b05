/* The textbook impact of one ball on one other thing. */
#ifndef PHYSICS_COLLISION_BOUNCE_H
#define PHYSICS_COLLISION_BOUNCE_H

#include "physics/collision/narrowphase.h"
#include "physics/core/ledger.h"

/* What would happen to a pair that approaches along `normal`. */
Impulse bounce_work_out(const Space *space, Id ball, Id other, Vec normal, Surface surface);

/* Changes their velocities, and books the impact. */
void bounce_apply(Ledger *ledger, const Impulse *impulse);

#endif
