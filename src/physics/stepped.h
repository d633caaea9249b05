/* The two stepped integrators. */
#ifndef PHYSICS_STEPPED_H
#define PHYSICS_STEPPED_H

#include "physics/world.h"

/* Times this share of a frame apart are the same time: 3 * 0.3 falls short of 0.9. */
#define STEPPED_SLACK 1e-9

/* Moves the world on by one frame of dt. */
void stepped_take_frame(CaromWorld *world);

#endif
