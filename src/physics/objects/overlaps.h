/* Whether a ball or a wall that is to be put into a running world has room there. These change
 * nothing but the world's problems. */
#ifndef PHYSICS_OBJECTS_OVERLAPS_H
#define PHYSICS_OBJECTS_OVERLAPS_H

#include "physics/world/world.h"

/* For a ball with this index, whose body is `self` or else NO_ID. */
CaromStatus overlaps_refuse_ball(CaromWorld *world, const CaromBallDef *def, size_t index, Id self);
/* For a fixture that stands where it is to be. */
CaromStatus overlaps_refuse_fixture(CaromWorld *world, const Fixture *fixture);

#endif
