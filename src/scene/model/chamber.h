/* The chamber that a gas is in: the convex space that the walls leave around a point. */
#ifndef SCENE_MODEL_CHAMBER_H
#define SCENE_MODEL_CHAMBER_H

#include "scene/data/walls.h"

typedef struct {
    double area, perimeter; /* NAN if it is open */
} Chamber;

/* With the walls where they are now. The area leaves out the pegs, and so does the perimeter. */
Chamber chamber_around(const Scene *scene, const CaromWorld *world, Vec point);

/* The normal impulse so far on the boundary of that chamber, from the balls within it. Where other
 * balls may have struck a wall too, the rest of the boundary stands for that wall. NAN if it is
 * open, or if there is no rest. */
double chamber_impulse(const Scene *scene, const CaromWorld *world, Vec point);

/* The inside of the largest closed wall, of any shape, in a scene of fixed, straight walls. Its
 * perimeter has both sides of every other wall. With no such wall its area is 0. */
Chamber chamber_of_vessel(const Scene *scene, const CaromWorld *world);

#endif
