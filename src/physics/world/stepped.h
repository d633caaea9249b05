/* The two stepped integrators. */
#ifndef PHYSICS_WORLD_STEPPED_H
#define PHYSICS_WORLD_STEPPED_H

#include "physics/world/world.h"

/* Times this share of a frame apart are the same time: 3 * 0.3 falls short of 0.9. */
#define STEPPED_SLACK 1e-9

/* Arcs, special surfaces and forces that act as constraints cannot be stepped. */
bool stepped_takes_fixture(const Fixture *fixture);
bool stepped_takes_forces(const CaromForcesDef *def, double friction);

/* Sets each ball's acceleration for the coming frame. */
void stepped_find_forces(CaromWorld *world);

/* Moves the world on by one frame of dt. */
void stepped_take_frame(CaromWorld *world);

#endif
