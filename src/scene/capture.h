/* From a running world back to a scene. */
#ifndef SCENE_CAPTURE_H
#define SCENE_CAPTURE_H

#include "scene/build.h"

/* The normal impulse so far on each of the scene's walls, which the caller frees. NULL when memory
 * runs out. */
double *scene_impulses(const Scene *scene, const CaromWorld *world);

/* The world's present state as a scene of its own, with its fills written out. */
bool scene_capture(const Scene *scene, const CaromWorld *world, Scene *state);

/* Allows overlaps in a captured state if it would not open otherwise. */
CaromStatus scene_allow_own_overlaps(Scene *state);

/* The time of the state that the world shows: for a stepped one, that of its last whole frame. */
double scene_state_time(const Scene *scene, const CaromWorld *world);

#endif
