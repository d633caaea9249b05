/* Turns a group's series into the paths and reactions that the rest of the engine reads. */
#ifndef PHYSICS_GROUPS_PATHS_H
#define PHYSICS_GROUPS_PATHS_H

#include "physics/groups/group.h"

typedef struct {
    double reach; /* the share of the series' span over which it holds */
    double used;  /* the share of that before the first switch */
    uint32_t short_steps;
} GroupStep;

/* Whether every acceleration is constant. */
bool paths_are_parabolas(const Group *group);

void paths_store(Group *group, GroupStep step);

#endif
