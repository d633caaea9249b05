/* What a small ball in free fall will meet first. A gas spends half of its time finding that. */
#ifndef PHYSICS_OUTLOOK_H
#define PHYSICS_OUTLOOK_H

#include "physics/world.h"

typedef struct {
    double wait;
    Id partner;        /* a hint: of two that come at nearly the same time, it may be either */
    unsigned oddities; /* things that are touching it, or that are not in free fall */
} Outlook;

/* Small balls are sought only in the block. If that holds the ball itself, it is one oddity. */
Outlook outlook_find(CaromWorld *world, Id ball, const Motion *motion, Block block);

#endif
