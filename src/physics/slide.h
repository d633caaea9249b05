/* A ball held by straight walls alone. Its acceleration is constant, so its motion stays exact. */
#ifndef PHYSICS_SLIDE_H
#define PHYSICS_SLIDE_H

#include "physics/pair.h"

/* Decides whether a ball outside the crowd flies, slides or stays put, and sets its forces. */
void slide_settle(CaromWorld *world, Id ball, Neighbours neighbours);

/* How long a sliding ball's forces hold: until its slip stops or its wall ends. */
double slide_duration(const CaromWorld *world, Id ball);

#endif
