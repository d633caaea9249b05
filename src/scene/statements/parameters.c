#include "scene/statements/parameters.h"

#include "base/spelling.h"
#include "base/unicode.h"
#include "scene/expressions/operands.h"
#include "scene/expressions/typed.h"
#include "scene/model/script.h"
#include "scene/statements/vocabulary.h"

/* Where a parameter's values stand: the file's, and that of the last override. */
typedef struct {
    Cursor own, override;
} Definition;

typedef ARRAY(Definition) DefinitionList;

static bool name_is_sound(const Cursor *start, const Cursor *end, Span name)
{
    const char *first = name.start;
    if (name.length == 0 || !unicode_is_letter(utf8_next(&first)) || cursor_peek(end) == '-')
        report_error(start->report, start->spot,
                     "%s is not a name for a parameter; start with a letter, and use only letters, "
                     "digits and _",
                     cursor_quote(start).text);
    else if (operand_is_built_in(name))
        report_error(start->report, start->spot,
                     "'%s' already has a meaning; choose another name, or another letter case",
                     span_text(name).text);
    else
        return true;
    return false;
}

/* An override may add a parameter, but one that is nearly the file's is more likely a slip. */
static void warn_of_slip(const Cursor *start, Span name, const Scene *scene)
{
    const Line typed = span_text(name);
    Spelling spelling = {.typed = typed.text};
    for (size_t i = 0; i < scene->parameters.count; i++)
        if (scene->parameters.items[i].line > 0)
            spelling_consider(&spelling, scene_string(scene, scene->parameters.items[i].name));
    if (spelling.best)
        report_warning(start->report, start->spot,
                       "the scene has no parameter '%s'; did you mean '%s'?", typed.text,
                       spelling.best);
}

static void declare(Cursor *cursor, Scene *scene, DefinitionList *definitions)
{
    Report *report = cursor->report;
    cursor_skip_spaces(cursor);
    const Cursor start = *cursor;
    const Span name = cursor_name(cursor, false);
    const Parameter *known = names_find_parameter(scene, name);
    Parameter parameter = {0, line_of_spot(start.spot), NAN, NAN, NAN, NAN, .unit.factor = 1};
    report_needs_format(report, 2);
    if (!name_is_sound(&start, cursor, name))
        return;
    if (!known && start.spot.in_override)
        warn_of_slip(&start, name, scene);
    if (!cursor_accept(cursor, '='))
        report_error(report, cursor->spot, "expected '=' but found %s; write it like let M = 3",
                     cursor_quote(cursor).text);
    else if (known && start.spot.in_override && definitions->items)
        definitions->items[known - scene->parameters.items].override = *cursor;
    else if (known)
        report_error(report, start.spot, "%s is set twice, on line %u and line %u; keep one",
                     span_text(name).text, known->line, start.spot.line);
    else if (scene->parameters.count == SCENE_MOST_PARAMETERS)
        report_error(report, start.spot, "this passes the limit of %d parameters",
                     SCENE_MOST_PARAMETERS);
    else if (!scene_add_string(scene, name.start, name.length, &parameter.name) ||
             !ARRAY_RESERVE(scene->parameters, scene->parameters.count + 1) ||
             !ARRAY_PUSH(*definitions, (Definition){.own = *cursor}))
        report_out_of_memory(report);
    else
        scene->parameters.items[scene->parameters.count++] = parameter;
}

static bool read_range(Cursor *cursor, Parameter *parameter)
{
    static const char *const NAMES[] = {"min", "max", "step", NULL};
    double *const values[] = {&parameter->min, &parameter->max, &parameter->step};
    while (!cursor_at_end(cursor)) {
        const Cursor start = *cursor;
        size_t i = 0;
        while (NAMES[i] && !cursor_accept_word(cursor, NAMES[i]))
            i++;
        if (i == COUNT_OF(values) || !cursor_accept(cursor, '=')) {
            report_error(start.report, start.spot,
                         "expected a unit, min=, max= or step=, but found %s",
                         cursor_quote(&start).text);
            return false;
        }
        const Unit si = dimension_unit(parameter->kind.dimension);
        if (!parse_value(
                cursor,
                (Purpose){NAMES[i], parameter->kind.certainty == KIND_TYPED ? si.text : NULL, 0},
                values[i]) ||
            (values[i] == &parameter->step &&
             !value_check(VALUE_SIZE, "step", parameter->step, start.spot, start.report)))
            return false;
        if (parameter->min > parameter->max) {
            report_error(start.report, start.spot, "min must not be above max");
            return false;
        }
    }
    return true;
}

/* An override that is a bare number is in SI, and leaves the parameter its kind and its unit. */
static void read_definition(Cursor *cursor, Parameter *parameter, double *value)
{
    Expression constant;
    if (!parse_formula(cursor, (Purpose){.name = NULL}, &constant))
        return;
    *value = constant.terms[0].number;
    const bool is_typed = constant.kind.certainty == KIND_TYPED;
    if (is_typed || parameter->kind.certainty != KIND_TYPED) {
        parameter->kind = constant.kind;
        parameter->kind.certainty = is_typed ? KIND_TYPED : KIND_ANY;
    }
    if (*constant.unit.text && dimension_equal(constant.unit.dimension, constant.kind.dimension))
        parameter->unit = constant.unit;
    else if (is_typed)
        parameter->unit = dimension_unit(constant.kind.dimension);
    read_range(cursor, parameter);
}

/* A faulty one is given a value all the same, so that its uses are not errors too. */
static void define(Definition definition, Parameter *parameter)
{
    double value = 1;
    read_definition(&definition.own, parameter, &value);
    if (definition.override.report)
        read_definition(&definition.override, parameter, &value);
    parameter->value = value;
}

/* Its faults are reported when it is read with the other settings. */
static void read_angles(Cursor cursor, Scene *scene)
{
    cursor.report = &(Report){.count = 0};
    cursor_accept(&cursor, '=');
    value_read(&SETTINGS[SETTING_ANGLES], &scene->settings, &cursor, scene);
}

void parameters_read(Cursor file, Cursor overrides, Scene *scene)
{
    DefinitionList definitions = {0};
    Cursor *const texts[] = {&file, &overrides};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        do {
            if (cursor_accept_word(texts[i], "let"))
                declare(texts[i], scene, &definitions);
            else if (cursor_accept_word(texts[i], SETTINGS[SETTING_ANGLES].name))
                read_angles(*texts[i], scene);
        } while (file.report->errors <= REPORT_MOST_ERRORS && cursor_next_line(texts[i]));
    }
    for (size_t i = 0; i < definitions.count; i++)
        define(definitions.items[i], &scene->parameters.items[i]);
    ARRAY_FREE(definitions);
}
