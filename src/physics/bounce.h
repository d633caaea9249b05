/* The textbook impact of one ball on one other thing. */
#ifndef PHYSICS_BOUNCE_H
#define PHYSICS_BOUNCE_H

#include "physics/books.h"
#include "physics/pair.h"

/* What would happen to a pair that approaches along `normal`. */
Blow bounce_work_out(const CaromWorld *world, Id ball, Id other, Vec normal, Surface surface);

/* Changes their velocities, and books the impact. */
void bounce_apply(CaromWorld *world, const Blow *blow);

static inline void bounce(CaromWorld *world, Id ball, Id other, Vec normal, Surface surface)
{
    const Blow blow = bounce_work_out(world, ball, other, normal, surface);
    bounce_apply(world, &blow);
}

#endif
