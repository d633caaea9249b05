/* From a running world back to a scene. */
#ifndef SCENE_MODEL_CAPTURE_H
#define SCENE_MODEL_CAPTURE_H

#include "scene/model/build.h"

/* The normal impulse so far on each of the scene's walls, which the caller frees. NULL when memory
 * runs out. */
double *scene_impulses(const Scene *scene, const CaromWorld *world);

/* The world's present state as a scene of its own, with its fills written out. */
bool scene_capture(const Scene *scene, const CaromWorld *world, Scene *state);

/* For an entry of one ball. */
void scene_catch_up_ball(SceneBall *ball, const CaromWorld *world);

/* Brings the scene's moving walls to where the world has them. */
void scene_catch_up_walls(Scene *scene, const CaromWorld *world);

/* Gives a captured state the settings that it needs to open as it is, and no others. */
CaromStatus scene_settle_state(Scene *state);

/* The time of the state that the world shows: for a stepped one, that of its last whole frame. */
double scene_state_time(const Scene *scene, const CaromWorld *world);

#endif
