/* The exact engine's loop: take the earliest event, deal with it, and predict again. */
#ifndef PHYSICS_EXACT_H
#define PHYSICS_EXACT_H

#include "physics/world.h"

void exact_start(CaromWorld *world);

/* In time since the start; INFINITY when nothing will ever happen again. */
static inline double exact_next_time(const CaromWorld *world)
{
    return lesser(lesser(world->next_vanishing, world->crowd.next_tick),
                  queue_first(&world->queue).time);
}

void exact_take_event(CaromWorld *world);

#endif
