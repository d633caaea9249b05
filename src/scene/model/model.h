/* A model: a running world, the scene that it was built from, and the script that they follow. */
#ifndef SCENE_MODEL_MODEL_H
#define SCENE_MODEL_MODEL_H

#include "scene/model/conversion.h"
#include "scene/model/memory.h"
#include "scene/model/script.h"

/* A zeroed model is empty. */
typedef struct Model {
    Scene scene; /* as of the last change; only the world knows where things are now */
    CaromWorld *world;
    Script *script;
    size_t changes_made;

    Window window;
    ARRAY(ReadoutPlan) readouts;  /* those that its script had when it set out */
    ARRAY(ConditionPlan) watches; /* one for each event */
    size_t responses_made;        /* by events, in all */
    size_t next_response;         /* of an event that is part done */
    size_t firings_now;           /* at the time of the last */
    double last_firing;
    uint64_t work; /* that the last advance took */
} Model;

/* The library may run out of memory, which a kiosk survives. These then leave the new model empty.
 */
bool model_start(Script *script, Model *model);
/* The same on the exact engine, whatever the scene says. */
bool model_start_exact(Script *script, Model *model);
bool model_clone(const Model *model, Model *copy);

/* A model that is still at its start takes up the readouts and the events that its script has
 * gained. */
void model_prepare(Model *model);
/* Then it can take one of the script's resumptions. False if its numbers are unsound. */
bool model_resume(Model *model, const Statement *resume);

static inline double model_time(const Model *model)
{
    return carom_world_time(model->world);
}

static inline CaromTotals model_totals(const Model *model)
{
    CaromTotals totals = carom_world_totals(model->world);
    const CaromTotals *earlier = &model->script->earlier;
    totals.impacts += earlier->impacts;
    totals.lost += earlier->lost;
    totals.work += earlier->work;
    totals.heat += earlier->heat;
    return totals;
}

/* These three go by the scene's indices. */
static inline CaromBall model_ball(const Model *model, size_t ball)
{
    return scene_read_ball(&model->scene, model->world, ball);
}

static inline CaromLink model_link(const Model *model, size_t link)
{
    return carom_world_link(model->world, model->scene.links.items[link].index);
}

/* One of those that the last advance stopped at. */
CaromImpact model_impact(const Model *model, size_t index);

static inline size_t model_impact_count(const Model *model)
{
    return carom_world_impacts(model->world, &(const CaromImpact *){NULL});
}

/* Whether its script has gained a readout since it set out, so that only a new run can give it. */
static inline bool model_lacks_readouts(const Model *model)
{
    return model->readouts.count < model->script->symbols.readouts.count &&
           model_time(model) > model->script->start.settings.time;
}

size_t model_bytes(const Model *model);

void model_free(Model *model);

/* The present value of a formula that uses no velocity and no other ball. A number is given as x.
 * `ball` may be NULL. */
Vec formula_value(const Model *model, FormulaId id, Vec place, const SceneBall *ball);

/* Where an end of a link or a pulley is now. */
Vec anchor_place(const Model *model, const Anchor *anchor);

#endif
