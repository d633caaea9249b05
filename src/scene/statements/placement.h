/* on=NAME and inside=NAME: setting a ball on a wall, and a fill within one. */
#ifndef SCENE_STATEMENTS_PLACEMENT_H
#define SCENE_STATEMENTS_PLACEMENT_H

#include "scene/data/statement.h"

/* It has to wait, since the wall may stand further down the file, or be changed there. */
typedef struct {
    Reference object, wall;
    double distance; /* along the wall; NAN for the nearest place */
    WallSide side;
    uint32_t line;
} Placement;

typedef ARRAY(Placement) Placements;

/* For a ball that has since been put elsewhere. */
void placements_cancel(Placements *placements, Reference ball);

/* Moves the balls, and frees the list. */
void placements_make(Placements *placements, Scene *scene, Report *report);

/* The index of the standing wall or peg whose surface is nearest, or SIZE_MAX if there is none. */
size_t placement_nearest_wall(const Scene *scene, const CaromWorld *world, Vec point);

#endif
