#include "scene/model/model.h"

#include "scene/data/names.h"

static SavedState numbers_in(const Statement *resume)
{
    SavedState saved = {.count = 0};
    for (size_t i = resume->point_count;
         i < resume->values.count && saved.count < COUNT_OF(saved.of); i++)
        saved.of[saved.count++] = resume->values.items[i].number;
    return saved;
}

bool model_resume(Model *model, const Statement *resume)
{
    const Script *script = model->script;
    if (resume->point_count == 0)
        return condition_restore(&model->watches.items[resume->parameter].now,
                                 script->events.items[resume->parameter].condition.count,
                                 numbers_in(resume));
    const size_t readout = resume->terms.items[0].index;
    return readout_restore(&model->readouts.items[readout].now,
                           script->symbols.readouts.items[readout].summary, numbers_in(resume));
}

void model_prepare(Model *model)
{
    const Script *script = model->script;
    while (model->readouts.count < script->symbols.readouts.count && !model_lacks_readouts(model)) {
        model->window.is_open = false;
        ARRAY_PUSH(model->readouts, (ReadoutPlan){.now.has_value = false});
    }
    while (model->watches.count < script->events.count)
        ARRAY_PUSH(model->watches, (ConditionPlan){.now.stage = 0});
}

static bool start(Script *script, CaromIntegrator integrator, Model *model)
{
    *model = (Model){.scene = scene_share(&script->start), .script = script};
    model->scene.settings.integrator = integrator;
    script->users++;
    bool is_started = scene_build(&model->scene, &model->world) == CAROM_OK;
    if (is_started)
        model_prepare(model);
    for (size_t i = 0; i < script->resumptions.count && is_started; i++)
        is_started = model_resume(model, script->resumptions.items[i]);
    if (!is_started)
        model_free(model);
    return is_started;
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
    ARRAY_UNSHARE(copy->readouts);
    ARRAY_UNSHARE(copy->watches);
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
    impact.ball = ball_in_scene(&model->scene, impact.ball);
    if (impact.other_kind == CAROM_BALL)
        impact.other = ball_in_scene(&model->scene, impact.other);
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

static double read_known(const void *known, const Term *leaf)
{
    return ((const double *)known)[leaf->quantity];
}

Vec formula_value(const Model *model, FormulaId id, Vec place, const SceneBall *ball)
{
    const SceneFormula formula = model->scene.formulas.items[id - 1];
    const double known[QUANTITIES] = {[QUANTITY_T] = model_time(model),
                                      [QUANTITY_X] = place.x,
                                      [QUANTITY_Y] = place.y,
                                      [QUANTITY_M] = ball ? ball->def.mass : 0,
                                      [QUANTITY_CHARGE] = ball ? ball->forces.charge : 0};
    const Term *terms = &model->scene.terms.items[formula.first];
    const size_t last = terms_operand_start(terms, formula.count);
    const double value = terms_value(&terms[last], formula.count - last, read_known, known);
    return last > 0 ? (Vec){terms_value(terms, last, read_known, known), value} : (Vec){value, 0};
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
