/* A short cut for what a gas does all day: small balls in free fall, meeting a ball or a wall
 * elastically. It gives the general engine's answers in a third of the instructions. Each function
 * returns false, having changed nothing, at the sight of anything else. */
#ifndef PHYSICS_FLIGHT_H
#define PHYSICS_FLIGHT_H

#include "physics/world.h"

/* In place of instant_resolve. */
bool flight_look(CaromWorld *world, Id ball);

/* In place of predict_on, for a ball that has just entered a cell. */
bool flight_look_ahead(CaromWorld *world, Id ball, Block ahead);

#endif
