#include "scene/model/model.h"

static bool start(Script *script, CaromIntegrator integrator, Model *model)
{
    *model = (Model){.scene = scene_share(&script->start), .script = script};
    model->scene.settings.integrator = integrator;
    script->users++;
    if (scene_build(&model->scene, &model->world) == CAROM_OK)
        return true;
    model_free(model);
    return false;
}

bool model_start(Script *script, Model *model)
{
    return start(script, script->start.settings.integrator, model);
}

bool model_start_exact(Script *script, Model *model)
{
    return start(script, CAROM_EXACT, model);
}

bool model_clone(const Model *model, Model *copy)
{
    *copy = *model;
    copy->scene = scene_share(&model->scene);
    copy->script->users++;
    if (carom_world_clone(model->world, &copy->world) == CAROM_OK)
        return true;
    model_free(copy);
    return false;
}

CaromImpact model_impact(const Model *model, size_t index)
{
    const CaromImpact *impacts = NULL;
    carom_world_impacts(model->world, &impacts);
    CaromImpact impact = impacts[index];
    impact.ball = index_in_scene(&model->scene, CAROM_BALL, impact.ball);
    impact.other = index_in_scene(&model->scene, impact.other_kind, impact.other);
    if (impact.other_kind != CAROM_BALL || impact.ball < impact.other)
        return impact;
    CaromImpact mirror = impact;
    mirror.ball = impact.other;
    mirror.other = impact.ball;
    mirror.normal = carom_scale(impact.normal, -1);
    for (size_t i = 0; i < 2; i++) {
        mirror.before[i] = impact.before[1 - i];
        mirror.after[i] = impact.after[1 - i];
    }
    return mirror;
}

void model_free(Model *model)
{
    scene_free(&model->scene);
    carom_world_destroy(model->world);
    script_release(model->script);
    *model = (Model){0};
}
