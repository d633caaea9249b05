/* How long a group's series holds: until its last terms matter, or until a string goes slack, a
 * slip stops, or a ball leaves its wall. */
#ifndef PHYSICS_GROUPS_SWITCHES_H
#define PHYSICS_GROUPS_SWITCHES_H

#include "physics/groups/group.h"

/* Adds the switches of the constraints to those that the forces have added. */
void switches_add(Group *group, bool is_parabolic);

/* The share of the series' span over which it is right to rounding. It may be more than 1, and is
 * NaN if the series has overflowed. */
double switches_reach(const Group *group);

/* The share of that reach at which the first switch comes, or 1. */
double switches_first(Group *group, double reach);

#endif
