#include "scene/model/model.h"

#include "scene/data/names.h"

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
    const bool has_gauges = ARRAY_UNSHARE(copy->gauges);
    const bool has_watches = ARRAY_UNSHARE(copy->watches);
    if (carom_world_clone(model->world, &copy->world) == CAROM_OK && has_gauges && has_watches)
        return true;
    model_free(copy);
    return false;
}

Vec model_place(const Model *model, Reference object)
{
    const Scene *scene = &model->scene;
    const Range range = names_locate(scene, object);
    if (range.count == 0)
        return (Vec){NAN, NAN};
    if (OBJECTS[object.kind].family != FAMILY_WALL)
        return model_ball(model, range.first).position;
    const SceneWall *wall = &scene->walls.items[range.first];
    return carom_add(wall_middle(scene, wall), wall_motion(wall, model->world).displacement);
}

Vec model_link_point(const Model *model, const SceneLink *link, size_t index)
{
    const size_t first = link->ends[0].number > 0;
    if (index >= first && index - first < link->point_count)
        return model->scene.points.items[link->first_point + index - first];
    return model_place(model, link->ends[index > 0]);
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

size_t model_bytes(const Model *model)
{
    return carom_world_bytes(model->world) + ARRAY_BYTES(model->gauges) +
           ARRAY_BYTES(model->watches);
}

void model_free(Model *model)
{
    ARRAY_FREE(model->gauges);
    ARRAY_FREE(model->watches);
    scene_free(&model->scene);
    carom_world_destroy(model->world);
    script_release(model->script);
    *model = (Model){0};
}
