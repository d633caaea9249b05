/* A model: a running world, the scene that it was built from, and the script that they follow. */
#ifndef SCENE_MODEL_H
#define SCENE_MODEL_H

#include "scene/capture.h"
#include "scene/script.h"

/* A change builds a new world, whose own totals start from nothing. */
typedef struct {
    double lost, wall_impulse;
    uint64_t impacts;
    double work, heat; /* the first includes the energy that changes have added */
    double energy;     /* kinetic and potential, just after the last of them */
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

/* With the loss, work, heat, wall impulse and impacts counted from the very start. */
CaromTotals model_totals(const Model *model);

void model_free(Model *model);

#endif
