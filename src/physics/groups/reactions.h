/* Decides which constraints of a group bear a load, and which contacts stick or slip. */
#ifndef PHYSICS_GROUPS_REACTIONS_H
#define PHYSICS_GROUPS_REACTIONS_H

#include "physics/groups/group.h"

/* Leaves the group's system factored, and solved for the present accelerations. False if there is
 * no answer, as can happen with friction (Painleve's paradox). */
bool reactions_find(Group *group);

/* Makes a row for each of the group's constraints, with every one of them enforced. */
bool reactions_begin(Group *group);

/* How fast a contact slips, along its normal turned anticlockwise. */
double reactions_slip(const Group *group, const Active *active);

#endif
