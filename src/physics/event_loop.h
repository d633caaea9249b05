/* The exact engine's loop: take the earliest event, deal with it, and predict again. */
#ifndef PHYSICS_EVENT_LOOP_H
#define PHYSICS_EVENT_LOOP_H

#include "physics/world.h"

void event_loop_start(CaromWorld *world);

/* In time since the start; INFINITY when nothing will ever happen again. */
static inline double event_loop_next_time(const CaromWorld *world)
{
    return lesser(lesser(world->space.next_vanishing, world->resting.next_step),
                  queue_first(&world->scheduler.queue).time);
}

void event_loop_take(CaromWorld *world);

#endif
