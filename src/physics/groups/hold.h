/* A resistance on a ball at rest holds it against any force up to its size, in whatever direction.
 * It takes two rows: one along the way that the ball would go, and one across that. */
#ifndef PHYSICS_GROUPS_HOLD_H
#define PHYSICS_GROUPS_HOLD_H

#include "physics/groups/group.h"

/* After a solution without them, which shows the way. Returns whether the group has any. */
bool hold_add_all(Group *group);
void hold_remove_all(Group *group);

/* The most force that a constraint's row can give: INFINITY unless it is a hold's. */
double hold_limit(const Group *group, const Active *active);

/* Lets go of the balls that are pushed too hard, and turns their resistance against the way that
 * they set off. Returns whether the system must be solved again. */
bool hold_revise(Group *group);

/* Adds the switches of a hold, whose other row comes next. */
void hold_add_switches(Group *group, const Active *hold);

/* Holds again a ball that was let go and yet barely accelerates, since other forces have taken up
 * the slack. `least` counts as no acceleration. Returns whether there were any. */
bool hold_take_back(Group *group, double least);

#endif
