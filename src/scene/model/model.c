#include "scene/model/model.h"

Script *script_create(void)
{
    Script *script = xcalloc(1, sizeof *script);
    *script = (Script){.users = 1, .start = scene_empty(), .final_scene = scene_empty()};
    script->start.symbols = &script->symbols;
    return script;
}

void script_release(Script *script)
{
    if (!script || --script->users > 0)
        return;
    for (size_t i = 0; i < script->statements.count; i++) {
        statement_free(script->statements.items[i]);
        free(script->statements.items[i]);
    }
    buffer_free(&script->text);
    buffer_free(&script->overrides);
    symbols_free(&script->symbols);
    scene_free(&script->start);
    scene_free(&script->final_scene);
    ARRAY_FREE(script->statements);
    ARRAY_FREE(script->definitions);
    ARRAY_FREE(script->changes);
    ARRAY_FREE(script->responses);
    ARRAY_FREE(script->events);
    ARRAY_FREE(script->resumptions);
    ARRAY_FREE(script->lab);
    ARRAY_FREE(script->lesson_lines);
    free(script);
}

Statement *script_keep(Script *script, Statement *statement)
{
    Statement *kept = xcalloc(1, sizeof *kept);
    ARRAY_PUSH(script->statements, kept);
    *kept = *statement;
    *statement = (Statement){.point_count = 0};
    return kept;
}

void script_add_change(Script *script, Change change)
{
    ARRAY_PUSH(script->changes, change);
    size_t index = script->changes.count - 1;
    for (; index > 0 && script->changes.items[index - 1].time > change.time; index--)
        script->changes.items[index] = script->changes.items[index - 1];
    script->changes.items[index] = change;
}

void script_add_response(Script *script, const Statement *statement, Report *report)
{
    const ScriptEvent event = {*statement->condition, statement->timing == KEYWORD_WHENEVER};
    Response response = {statement, 0};
    for (; response.event < script->events.count; response.event++) {
        const ScriptEvent *known = &script->events.items[response.event];
        if (known->repeats == event.repeats && condition_equal(&known->condition, &event.condition))
            break;
    }
    if (response.event == SCRIPT_MOST_EVENTS) {
        report_error(report, statement_spot(statement, statement->whole.start),
                     "this passes the limit of %d conditions in a scene", SCRIPT_MOST_EVENTS);
        return;
    }
    if (response.event == script->events.count)
        ARRAY_PUSH(script->events, event);
    ARRAY_PUSH(script->responses, response);
}

Step script_step(const Script *script, size_t number)
{
    Step step = {.text = 0};
    for (size_t i = 0, steps = 0; i < script->lesson_lines.count && steps <= number; i++) {
        const KeywordType kind = script->lesson_lines.items[i]->keyword.type;
        steps += kind == KEYWORD_STEP;
        if (steps != number)
            continue;
        step.text = kind == KEYWORD_STEP ? i : step.text;
        step.end = i + 1;
        step.why_count += kind == KEYWORD_WHY;
        step.guess = kind == KEYWORD_GUESS ? i : step.guess;
        step.goal = kind == KEYWORD_GOAL ? i : step.goal;
        step.right |= (unsigned)(kind == KEYWORD_RIGHT) << step.choice_count;
        if (kind == KEYWORD_CHOICE || kind == KEYWORD_RIGHT)
            step.choices[step.choice_count++] = i;
    }
    return step;
}

bool script_add_lesson_line(Script *script, const Statement *line, Report *report)
{
    const Spot spot = statement_spot(line, line->text.start);
    const KeywordType kind = line->keyword.type;
    const Step step = script_step(script, script->step_count);
    const bool is_choice = kind == KEYWORD_CHOICE || kind == KEYWORD_RIGHT;
    if (kind != KEYWORD_STEP && script->step_count == 0)
        return report_error(report, spot,
                            "this line belongs to the step above it, and there is none");
    if ((kind == KEYWORD_GUESS && step_asks(&step)) || (is_choice && step.guess != 0))
        return report_error(
            report, spot,
            "a step asks one question, with either choices or one guess; start another step");
    if (is_choice && step.choice_count == MOST_CHOICES)
        return report_error(report, spot, "this passes the limit of %d choices for a step",
                            MOST_CHOICES);
    if (kind == KEYWORD_WHY && step.why_count == MOST_WHYS)
        return report_error(report, spot, "this passes the limit of %d lines of working for a step",
                            MOST_WHYS);
    if (kind == KEYWORD_GOAL && step.goal != 0)
        return report_error(report, spot, "a step has one goal; join its conditions with 'and'");
    if (script->lesson_lines.count >= SCRIPT_MOST_LESSON_LINES)
        return report_error(report, spot, "this passes the limit of %d steps and actions",
                            SCRIPT_MOST_LESSON_LINES);
    ARRAY_PUSH(script->lesson_lines, line);
    script->step_count += kind == KEYWORD_STEP;
    return true;
}

const Statement *model_resume(Model *model)
{
    const Script *script = model->script;
    model_prepare(model);
    for (size_t i = 0; i < script->resumptions.count; i++) {
        const Statement *line = script->resumptions.items[i];
        const size_t index = line->point_count > 0 ? line->terms.items[0].index : line->parameter;
        Transfer pass = {.next = line->values.items, .end = ARRAY_END(line->values)};
        if (line->point_count > 0) {
            pass.next += line->point_count;
            readout_transfer(&pass, &model->readouts.items[index].now,
                             script->symbols.readouts.items[index].summary);
        } else {
            condition_transfer(&pass, &model->watches.items[index].now,
                               script->events.items[index].condition.count);
        }
        if (pass.has_failed || pass.next != pass.end)
            return line;
    }
    return NULL;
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
    if (scene_build(&model->scene, &model->world) == CAROM_OK && !model_resume(model))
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
