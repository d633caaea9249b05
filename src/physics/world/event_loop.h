/* The exact engine's loop: take the earliest event, deal with it, and predict again. */
#ifndef PHYSICS_WORLD_EVENT_LOOP_H
#define PHYSICS_WORLD_EVENT_LOOP_H

#include "physics/world/world.h"

void event_loop_start(CaromWorld *world);

/* In time since the start; INFINITY when nothing will ever happen again. */
static inline double event_loop_next_time(const CaromWorld *world)
{
    return lesser(lesser(world->space.next_vanishing, world->space.next_drive),
                  queue_first(&world->space.queue).time);
}

void event_loop_take(CaromWorld *world);

/* Has a body's island choose its motion afresh, before the clock moves on. */
void event_loop_disturb(CaromWorld *world, Id body);

#endif
