/* The two stepped integrators. */
#ifndef PHYSICS_STEPPED_H
#define PHYSICS_STEPPED_H

#include "physics/world.h"

/* Moves the world on by one frame of dt. */
void stepped_take_frame(CaromWorld *world);

#endif
