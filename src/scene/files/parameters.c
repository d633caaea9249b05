#include "scene/files/parameters.h"

#include "base/number.h"
#include "base/spelling.h"
#include "base/unicode.h"
#include "scene/expressions/kinds.h"
#include "scene/expressions/operands.h"
#include "scene/statements/read.h"
#include "scene/statements/values.h"

/* A let that has yet to be read. */
typedef struct {
    Cursor line;
    size_t parameter;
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
        if (scene->parameters.items[i].line < OVERRIDE_LINE)
            spelling_consider(&spelling, scene_string(scene, scene->parameters.items[i].name));
    if (spelling.best)
        report_warning(start->report, start->spot,
                       "the scene has no parameter '%s'; did you mean '%s'?", typed.text,
                       spelling.best);
}

/* `after` is past the line's keyword. */
static void declare(Cursor line, Cursor after, Scene *scene, DefinitionList *definitions)
{
    Report *report = line.report;
    cursor_skip_spaces(&after);
    const Cursor start = after;
    const Span name = cursor_name(&after, false);
    const Parameter *known = names_find_parameter(scene, name);
    const Definition definition = {line, known ? (size_t)(known - scene->parameters.items)
                                               : scene->parameters.count};
    Parameter parameter = {0, line_of_spot(start.spot), NAN, NAN, NAN, NAN, NAN, .unit.factor = 1};
    if (!name_is_sound(&start, &after, name))
        return;
    if (!known && start.spot.in_override)
        warn_of_slip(&start, name, scene);
    if (known && !start.spot.in_override)
        report_error(report, start.spot, "%s is set twice, on line %u and line %u; keep one",
                     span_text(name).text, known->line, start.spot.line);
    else if (definition.parameter == SCENE_MOST_PARAMETERS)
        report_error(report, start.spot, "this passes the limit of %d parameters",
                     SCENE_MOST_PARAMETERS);
    else if (!ARRAY_PUSH(*definitions, definition) ||
             (!known && !(symbols_add_string(scene->symbols, name, &parameter.name) &&
                          ARRAY_PUSH(scene->parameters, parameter))))
        report_out_of_memory(report);
}

static void take_range(const Statement *let, Parameter *parameter, Report *report)
{
    const Unit si = dimension_unit(parameter->kind.dimension);
    for (const Value *value = let->values.items + 1; value != ARRAY_END(let->values); value++) {
        const Cursor at = {statement_spot(let, value->text.start), .report = report};
        *(double *)(void *)((char *)parameter + value->option->offset) = value->number;
        if (parameter->kind.certainty == KIND_TYPED)
            kind_check(&at, value->text, value->kind, value->option->name, si.text);
        if (parameter->min > parameter->max)
            report_error(report, at.spot, "min must not be above max");
    }
}

/* An override that is a bare number is in SI, and leaves the parameter its kind and its unit. */
static void take_kind(const Value *value, Parameter *parameter)
{
    const bool is_typed = value->kind.certainty == KIND_TYPED;
    if (is_typed || parameter->kind.certainty != KIND_TYPED) {
        parameter->kind = value->kind;
        parameter->kind.certainty = is_typed ? KIND_TYPED : KIND_ANY;
    }
    if (*value->unit.text && value->unit.offset == 0 &&
        dimension_equal(value->unit.dimension, value->kind.dimension))
        parameter->unit = value->unit;
    else if (is_typed)
        parameter->unit = dimension_unit(value->kind.dimension);
}

/* A faulty one is given a value all the same, so that its uses are not errors too. */
static void define(size_t index, const DefinitionList *definitions, Script *script, Report *report)
{
    Parameter *parameter = &script->start.parameters.items[index];
    Statement statement = {.point_count = 0};
    double value = 1;
    for (const Definition *definition = definitions->items; definition != ARRAY_END(*definitions);
         definition++) {
        if (definition->parameter != index || !statement_read(definition->line, &statement))
            continue;
        const Statement *let = script_keep(script, &statement);
        if (!let || !ARRAY_PUSH(script->definitions, let)) {
            report_out_of_memory(report);
            break;
        }
        value = let->values.items[0].number;
        parameter->own_value = isnan(parameter->own_value) ? value : parameter->own_value;
        take_kind(&let->values.items[0], parameter);
        take_range(let, parameter, report);
    }
    parameter->value = value;
    statement_free(&statement);
}

/* Its faults are reported when it is read with the other settings. */
static void read_angles(Cursor cursor, Scene *scene)
{
    uint32_t choice = 0;
    cursor.report = &(Report){.count = 0};
    cursor_accept(&cursor, '=');
    if (value_read_choice(&cursor, SETTINGS[SETTING_ANGLES].choices, &choice))
        scene->settings.angles = (Angles)choice;
}

void parameters_read(Cursor file, Cursor overrides, Script *script)
{
    DefinitionList definitions = {0};
    Cursor *const texts[] = {&file, &overrides};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        do {
            Cursor after = *texts[i];
            if (cursor_accept_word(&after, KEYWORD_NAMES[KEYWORD_LET]))
                declare(*texts[i], after, &script->start, &definitions);
            else if (cursor_accept_word(&after, SETTINGS[SETTING_ANGLES].name))
                read_angles(after, &script->start);
        } while (file.report->errors <= REPORT_MOST_ERRORS && cursor_next_line(texts[i]));
    }
    for (size_t i = 0; i < script->start.parameters.count; i++)
        define(i, &definitions, script, file.report);
    ARRAY_FREE(definitions);
}

Line parameter_statement(const Scene *scene, const Parameter *parameter, double value)
{
    const Unit *unit = &parameter->unit;
    const bool has_unit =
        *unit->text && unit_read(&(Cursor){.spot.at = unit->text}, false, &(Unit){.factor = 1}) &&
        !strchr(unit->text, '.');
    const double shown =
        has_unit && unit->factor != 1 ? number_round(value / unit->factor, 14) : value;
    return line_of("let %s = %s%s%s", scene_string(scene, parameter->name),
                   number_exact(shown).text,
                   has_unit && unit->text[0] >= 'A' && unit->text[0] <= 'z' ? " " : "",
                   has_unit ? unit->text : "");
}
