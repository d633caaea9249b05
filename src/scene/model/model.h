/* A model: a running world, the scene that it was built from, and the script that they follow. */
#ifndef SCENE_MODEL_MODEL_H
#define SCENE_MODEL_MODEL_H

#include "scene/model/capture.h"
#include "scene/model/script.h"

/* A zeroed model is empty. */
typedef struct {
    Scene scene; /* as of the last change; only the world knows where things are now */
    CaromWorld *world;
    Script *script;
    size_t changes_made;
} Model;

/* On failure these leave the new model empty. */
bool model_start(Script *script, Model *model);
/* The same on the exact engine, whatever the scene says. */
bool model_start_exact(Script *script, Model *model);
bool model_clone(const Model *model, Model *copy);

static inline double model_time(const Model *model)
{
    return carom_world_time(model->world);
}

static inline CaromTotals model_totals(const Model *model)
{
    return carom_world_totals(model->world);
}

/* These three go by the scene's indices. */
static inline CaromBall model_ball(const Model *model, size_t ball)
{
    return scene_read_ball(&model->scene, model->world, ball);
}

static inline CaromLink model_link(const Model *model, size_t link)
{
    return carom_world_link(model->world, model->scene.links.items[link].in_world);
}

/* One of those that the last advance stopped at. */
CaromImpact model_impact(const Model *model, size_t index);

static inline size_t model_impact_count(const Model *model)
{
    return carom_world_impacts(model->world, &(const CaromImpact *){NULL});
}

void model_free(Model *model);

#endif
