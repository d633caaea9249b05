/* The forces against a ball's velocity: drag in proportion to the speed and to its square, and a
 * resistance of constant size. */
#ifndef PHYSICS_FORCES_DRAG_H
#define PHYSICS_FORCES_DRAG_H

#include "physics/forces/series.h"

Vec drag_force(const Extras *extras, Vec velocity);

/* What is left of a velocity after dt. It never overshoots, however long that is. */
Vec drag_slow_down(const Extras *extras, double mass, Vec velocity, double dt);

/* A resistance on a ball at rest is a constraint, and is left to groups/hold.c. */
static inline bool resistance_holds(const Expansion *e, const Particle *ball)
{
    return extras_of(e->space, ball->body)->resistance > 0 &&
           carom_length(ball->velocity.term[0]) <= e->speed_noise;
}

void drag_expand(Expansion *e, Particle *ball);

#endif
