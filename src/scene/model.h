/* A model: a scene, and a running world that was built from it. */
#ifndef SCENE_MODEL_H
#define SCENE_MODEL_H

#include "scene/scene.h"

typedef struct {
    Scene scene;
    CaromWorld *world;
} Model;

/* Builds and starts a world. After CAROM_OVERLAP or CAROM_NO_ROOM it is still there, to be asked
 * for its problems. The caller destroys it in any case. */
CaromStatus scene_build(const Scene *scene, CaromWorld **world);

/* The same for a state that a world has reached, whose overlaps are its own business. */
CaromStatus scene_resume(const Scene *state, CaromWorld **world);

/* The world's present state as a scene of its own, with its fills written out. */
bool scene_capture(const Scene *scene, const CaromWorld *world, Scene *state);

/* Allows overlaps in a captured state if it would not open otherwise. */
CaromStatus scene_allow_own_overlaps(Scene *state);

/* The time of the state that the world shows: for a stepped one, that of its last whole frame. */
double scene_state_time(const Scene *scene, const CaromWorld *world);

/* Why a captured state could not be built or written. */
const char *scene_state_refusal(CaromStatus status);

void model_free(Model *model);

#endif
