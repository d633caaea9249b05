/* The chamber that a gas is in: the convex space that the walls leave around a point. */
#ifndef SCENE_CHAMBER_H
#define SCENE_CHAMBER_H

#include "scene/walls.h"

typedef struct {
    double area, perimeter; /* NAN if it is open */
} Chamber;

/* With the walls where they are now. Pegs take up no room. */
Chamber chamber_around(const Scene *scene, const CaromWorld *world, Vec point);

#endif
