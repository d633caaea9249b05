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
    const bool has_readouts = ARRAY_UNSHARE(copy->readouts);
    const bool has_watches = ARRAY_UNSHARE(copy->watches);
    if (carom_world_clone(model->world, &copy->world) == CAROM_OK && has_readouts && has_watches)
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

size_t model_bytes(const Model *model)
{
    return carom_world_bytes(model->world) + ARRAY_BYTES(model->readouts) +
           ARRAY_BYTES(model->watches);
}

void model_free(Model *model)
{
    ARRAY_FREE(model->readouts);
    ARRAY_FREE(model->watches);
    scene_free(&model->scene);
    carom_world_destroy(model->world);
    script_release(model->script);
    *model = (Model){0};
}

Vec formula_value(const Model *model, FormulaId id, Vec place, const SceneBall *ball)
{
    const SceneFormula formula = model->scene.formulas.items[id - 1];
    const double known[QUANTITIES] = {[QUANTITY_T] = model_time(model),
                                      [QUANTITY_X] = place.x,
                                      [QUANTITY_Y] = place.y,
                                      [QUANTITY_M] = ball ? ball->mass : 0,
                                      [QUANTITY_CHARGE] = ball ? ball->charge : 0};
    double stack[EXPRESSION_MOST_TERMS + 2] = {0};
    size_t depth = 0;
    for (size_t i = formula.first; i < formula.first + formula.count; i++) {
        const Term *term = &model->scene.terms.items[i];
        const size_t operands = term_operands(term);
        depth -= operands;
        stack[depth] = term->operation == OP_QUANTITY
                           ? known[term->quantity]
                           : term_apply(term, stack[depth], stack[depth + (operands == 2)],
                                        scene_is_in_radians(&model->scene));
        depth++;
    }
    return (Vec){stack[0], stack[1]};
}

Vec anchor_place(const Model *model, const Anchor *anchor)
{
    const Scene *scene = &model->scene;
    if (anchor->object.number == 0)
        return anchor->formula ? formula_value(model, anchor->formula, anchor->point, NULL)
                               : anchor->point;
    const size_t index = names_locate(scene, anchor->object).first;
    if (anchor->object.kind == OBJECT_BALL)
        return model_ball(model, index).position;
    const SceneWall *wall = &scene->walls.items[index];
    return carom_add(wall_middle(scene, wall), wall_motion(wall, model->world).displacement);
}
