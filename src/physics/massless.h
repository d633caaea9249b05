/* Balls with no mass: light pulleys, knots and ends. See also series/balance.h. */
#ifndef PHYSICS_MASSLESS_H
#define PHYSICS_MASSLESS_H

#include "physics/world.h"

/* Gives each its typical mass, from the bodies that it is linked to. Returns one that is linked to
 * no mass at all, or NO_ID. */
Id massless_find_scales(CaromWorld *world);

#endif
