/* A model: a running world, the scene that it was built from, and the script that they follow. */
#ifndef SCENE_MODEL_H
#define SCENE_MODEL_H

#include "scene/script.h"

/* A change builds a new world, whose own totals start from nothing. */
typedef struct {
    double lost, wall_impulse;
    uint64_t impacts;
    double work;   /* the energy that changes have added */
    double energy; /* kinetic and potential, just after the last of them */
} Carried;

/* A zeroed model is empty. */
typedef struct {
    Scene scene; /* as of the last change */
    CaromWorld *world;
    Script *script;
    size_t changes_made;
    Carried carried;
} Model;

/* On failure these leave the new model empty. */
bool model_start(Script *script, Model *model);
bool model_clone(const Model *model, Model *copy);

static inline double model_time(const Model *model)
{
    return carom_world_time(model->world);
}

/* With the loss, wall impulse and impacts counted from the very start. */
CaromTotals model_totals(const Model *model);

/* The normal impulse so far on each of the scene's walls, which the caller frees. NULL when memory
 * runs out. */
double *scene_impulses(const Scene *scene, const CaromWorld *world);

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
