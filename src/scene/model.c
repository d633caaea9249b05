#include "scene/model.h"

bool model_start(Script *script, Model *model)
{
    *model = (Model){.scene = scene_share(&script->start), .script = script};
    script->users++;
    if (scene_build(&model->scene, &model->world) == CAROM_OK)
        return true;
    model_free(model);
    return false;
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

CaromTotals model_totals(const Model *model)
{
    CaromTotals totals = carom_world_totals(model->world);
    totals.lost += model->carried.lost;
    totals.wall_impulse += model->carried.wall_impulse;
    totals.work += model->carried.work;
    totals.heat += model->carried.heat;
    totals.impacts += model->carried.impacts;
    return totals;
}

void model_free(Model *model)
{
    scene_free(&model->scene);
    carom_world_destroy(model->world);
    script_release(model->script);
    *model = (Model){0};
}
