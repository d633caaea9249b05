/* A resistance on a ball at rest holds it against any force up to its size, in whatever direction.
 * It takes two rows: one along the way that the ball would go, and one across that. */
#ifndef PHYSICS_SERIES_HOLD_H
#define PHYSICS_SERIES_HOLD_H

#include "physics/series/island.h"

/* After a solution without them, which shows the way. Returns whether the island has any. */
bool hold_add_all(Island *island);
void hold_remove_all(Island *island);

/* Lets go of the balls that are pushed too hard, and turns their resistance against the way that
 * they set off. Returns whether the system must be solved again. */
bool hold_revise(Island *island);

/* Holds again a ball that was let go and yet barely accelerates, since other forces have taken up
 * the slack. `least` counts as no acceleration. Returns whether there were any. */
bool hold_take_back(Island *island, double least);
/* False if, after that, a ball is held by more than its resistance can give. */
bool hold_is_possible(const Island *island);

/* Adds the switches of a hold, whose other row comes next. */
void hold_add_switches(Island *island, const ActiveConstraint *hold);

#endif
