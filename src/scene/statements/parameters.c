#include "scene/statements/parameters.h"

#include "base/spelling.h"
#include "base/unicode.h"
#include "scene/statements/fields.h"
#include "scene/expressions/operands.h"
#include "scene/expressions/parser.h"
#include "scene/model/script.h"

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
    Parameter parameter = {0, line_of_spot(start.spot), NAN, NAN, NAN, NAN};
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
                         "expected min=, max= or step=, but found %s; a value has no unit",
                         cursor_quote(&start).text);
            return false;
        }
        if (!parse_number(cursor, values[i]) ||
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

/* A faulty one is given a value all the same, so that its uses are not errors too. */
static void define(Definition definition, Parameter *parameter)
{
    double value = 1;
    if (parse_number(&definition.own, &value))
        read_range(&definition.own, parameter);
    if (definition.override.report && parse_number(&definition.override, &value))
        read_range(&definition.override, parameter);
    parameter->value = value;
}

void parameters_read(Cursor file, Cursor overrides, Scene *scene)
{
    DefinitionList definitions = {0};
    Cursor *const texts[] = {&file, &overrides};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        do {
            if (cursor_accept_word(texts[i], "let"))
                declare(texts[i], scene, &definitions);
        } while (file.report->errors <= REPORT_MOST_ERRORS && cursor_next_line(texts[i]));
    }
    for (size_t i = 0; i < definitions.count; i++)
        define(definitions.items[i], &scene->parameters.items[i]);
    ARRAY_FREE(definitions);
}
