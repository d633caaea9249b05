#include "scene/statements/formulas.h"

#include "scene/expressions/operands.h"

bool formulas_are_constant(const Expression *parts, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (parts[i].count > 1 || parts[i].terms[0].operation != OP_NUMBER)
            return false;
    return true;
}

bool formulas_keep(const Cursor *at, const Expression *parts, size_t count, Scene *scene,
                   FormulaId *id)
{
    SceneFormula formula = {(uint32_t)scene->terms.count, 0, line_of_spot(at->spot)};
    bool has_memory = true;
    report_needs_format(at->report, 3);
    if (scene->formulas.count == CAROM_MAX_FORMULAS) {
        report_error(
            at->report, at->spot,
            "this passes the limit of %d formulas in a scene; the balls of a fill share one",
            CAROM_MAX_FORMULAS);
        return false;
    }
    for (const Expression *part = parts; part < parts + count; part++)
        for (size_t i = 0; i < part->count; i++, formula.count++)
            has_memory = has_memory && ARRAY_PUSH(scene->terms, part->terms[i]);
    if (!has_memory || !ARRAY_PUSH(scene->formulas, formula)) {
        report_out_of_memory(at->report);
        return false;
    }
    *id = (FormulaId)scene->formulas.count;
    return true;
}

bool formulas_look_ahead(const Scene *scene, size_t first_term)
{
    for (size_t i = first_term; i < scene->terms.count; i++)
        if (reference_equal(scene->terms.items[i].owner, A_LATER_BALL))
            return true;
    return false;
}

static void resolve_name(const Cursor *at, Span name, Range terms, Scene *scene)
{
    Reference ball;
    if (!names_resolve(at, name, &ball))
        return;
    if (ball.kind != OBJECT_BALL) {
        report_error(at->report, at->spot,
                     "'%s' is not a ball, and only a ball can be named in a force",
                     span_text(name).text);
        return;
    }
    for (Term *term = &scene->terms.items[terms.first];
         term < &scene->terms.items[terms.first + terms.count]; term++)
        if (reference_equal(term->owner, A_LATER_BALL) && term->name_hash == names_hash(name))
            term->owner = ball;
}

void formulas_resolve(Cursor line, Range terms, Scene *scene)
{
    const size_t errors_before = line.report->errors;
    while (!cursor_at_end(&line) && line.report->errors == errors_before) {
        Span name;
        const bool is_word = cursor_peek(&line) > '9';
        if (operand_names_object(line, &name) && is_word && name.length > 0)
            resolve_name(&line, name, terms, scene);
        else if (cursor_name(&line, false).length > 0)
            continue;
        line.spot.at += line.spot.at == name.start ? name.length : 0;
        cursor_step(&line);
    }
}

static bool names_one_of(const Scene *scene, FormulaId id, Range balls)
{
    const SceneFormula formula = id ? scene->formulas.items[id - 1] : (SceneFormula){0};
    for (size_t i = formula.first; i < formula.first + formula.count; i++) {
        const Reference owner = scene->terms.items[i].owner;
        if (owner.number > 0 && owner.number < A_LATER_BALL.number &&
            names_locate(scene, owner).first - balls.first < balls.count)
            return true;
    }
    return false;
}

const SceneBall *formulas_reader_of(const Scene *scene, Range balls)
{
    for (size_t i = 0; i < scene->balls.count && scene->formulas.count > 0; i++) {
        const SceneBall *ball = &scene->balls.items[i];
        if (ball->first - balls.first >= balls.count &&
            (names_one_of(scene, ball->force_formula, balls) ||
             names_one_of(scene, ball->acceleration_formula, balls)))
            return ball;
    }
    return NULL;
}
