#include "scene/files/load.h"

#include "base/number.h"
#include "base/text.h"
#include "base/unicode.h"
#include "scene/expressions/kinds.h"
#include "scene/expressions/operands.h"
#include "scene/statements/apply.h"
#include "scene/statements/read.h"
#include "scene/statements/values.h"

#include <string.h>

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
static void declare_parameter(Cursor line, Cursor after, Scene *scene, DefinitionList *definitions)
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
    else {
        ARRAY_PUSH(*definitions, definition);
        if (!known) {
            parameter.name = symbols_add_string(scene->symbols, name);
            ARRAY_PUSH(scene->parameters, parameter);
        }
    }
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
static void define_parameter(size_t index, const DefinitionList *definitions, Script *script,
                             Report *report)
{
    Parameter *parameter = &script->start.parameters.items[index];
    Statement statement = {.point_count = 0};
    double value = 1;
    for (const Definition *definition = definitions->items; definition != ARRAY_END(*definitions);
         definition++) {
        if (definition->parameter != index || !statement_read(definition->line, &statement))
            continue;
        const Statement *let = script_keep(script, &statement);
        ARRAY_PUSH(script->definitions, let);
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

/* The lets and the unit of angles come first, since any line may depend on them. An override takes
 * the place of the file's own value. */
static void parameters_read(Cursor file, Cursor overrides, Script *script)
{
    DefinitionList definitions = {0};
    Cursor *const texts[] = {&file, &overrides};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        do {
            Cursor after = *texts[i];
            if (cursor_accept_word(&after, KEYWORD_NAMES[KEYWORD_LET]))
                declare_parameter(*texts[i], after, &script->start, &definitions);
            else if (cursor_accept_word(&after, SETTINGS[SETTING_ANGLES].name))
                read_angles(after, &script->start);
        } while (file.report->errors <= REPORT_MOST_ERRORS && cursor_next_line(texts[i]));
    }
    for (size_t i = 0; i < script->start.parameters.count; i++)
        define_parameter(i, &definitions, script, file.report);
    ARRAY_FREE(definitions);
}

/* A line may use a parameter or name an object that is further down. So the text is gone through
 * three times: for the parameters, for the names, and then for its statements. */

/* Statements that wait for the objects that they name. */
typedef struct {
    StatementList list;
    size_t done;
} Queue;

typedef struct {
    Script *script;
    Report *report;
    Statement statement; /* the one being read */
    Placements placements;
    Queue links, amendments;
    StatementList unchecked; /* made already, but they name what had yet to be read */
    StatementList timed;     /* they wait for the scene's clock to be known */
    uint32_t set_on_line[SETTING_COUNT];
    bool is_unreadable; /* so further errors would only mislead */
} Reading;

typedef void Visitor(Reading *reading, Cursor line);

static bool goes_on(const Reading *reading)
{
    return !reading->is_unreadable && reading->report->errors <= REPORT_MOST_ERRORS;
}

/* A `for` line stands for many. All of them carry its number, and the first with an error is the
 * last to be read. */
static void each_line(Reading *reading, Cursor cursor, size_t *repeats, Visitor *visit)
{
    for (bool more = true; more && goes_on(reading) && cursor.report->errors <= REPORT_MOST_ERRORS;
         more = cursor_next_line(&cursor)) {
        const size_t errors_before = cursor.report->errors;
        Buffer lines = {0};
        if (!cursor_at_end(&cursor) && !repeats_expand(cursor, repeats, &lines))
            visit(reading, cursor);
        Cursor line = cursor;
        line.spot.at = line.spot.line_start = buffer_text(&lines);
        for (bool has_line = lines.length > 0; has_line && cursor.report->errors == errors_before;
             has_line = cursor_next_line(&line)) {
            line.spot.line = cursor.spot.line;
            visit(reading, line);
        }
        buffer_free(&lines);
    }
}

/* The first line to give a name decides its kind. */
static void declare(const Cursor *line, Span name, ObjectKind kind)
{
    Reference known;
    if (!(names_know(line->scene, name, &known) && reference_is_name(known)))
        symbols_declare(line->scene->symbols, name, kind);
}

/* Passes over numbers, signs and quotations. False at the end of the line, or at its comment. */
static bool skip_to_word(Cursor *line)
{
    for (bool is_quoted = false; cursor_peek(line) != '\0'; cursor_step(line)) {
        const char next = cursor_peek(line);
        if (!is_quoted && (next >= 'a' || (next == '#' && line->spot.at[-1] != '=')))
            return next != '#';
        is_quoted ^= next == '"';
    }
    return false;
}

/* Finds any name that a line gives, and the kind of object that gets it. */
static void declare_names(Reading *reading, Cursor line)
{
    Keyword keyword = keyword_read(&line);
    Reference changed = {.kind = OBJECT_BALL};
    Span name = {NULL, 0};
    Span fill = {NULL, 0};
    if (keyword_takes_text(keyword))
        return;
    if (keyword.type == KEYWORD_CHANGE)
        names_know(line.scene, cursor_name(&line, true), &changed);
    while (skip_to_word(&line)) {
        const Cursor start = line;
        const Word word = cursor_word(&line);
        if (line.spot.at == start.spot.at) {
            cursor_step(&line);
        } else if (cursor_accept(&line, '=')) {
            if (strcmp(word.text, "name") == 0 || strcmp(word.text, "in") == 0)
                *(word.text[0] == 'n' ? &name : &fill) = cursor_name(&line, true);
        } else if (keyword.type != KEYWORD_OBJECT && keyword.type != KEYWORD_CHANGE &&
                   cursor_peek(&line) != '.') {
            keyword = keyword_read(&(Cursor){.spot = start.spot});
            if (keyword.type == KEYWORD_CHANGE)
                names_know(line.scene, cursor_name(&line, true), &changed);
        }
    }
    if (fill.length > 0)
        declare(&line, fill, OBJECT_FILL);
    if (name.length > 0 && (keyword.type == KEYWORD_OBJECT || keyword.type == KEYWORD_CHANGE))
        declare(&line, name, keyword.type == KEYWORD_OBJECT ? keyword.object : changed.kind);
}

static Outcome apply(Reading *reading, const Statement *statement)
{
    return statement_apply(
        statement, (Target){&reading->script->start, NULL, &reading->placements, reading->report});
}

static bool is_ready(const Reading *reading, const Statement *statement)
{
    return statement_check_names(statement, 0, &reading->script->start, NULL);
}

/* A change to one ball of a fill is made as soon as the fill has its places. */
static void apply_checked(Reading *reading, const Statement *statement)
{
    if (statement_check_names(statement, 0, &reading->script->start, reading->report) &&
        apply(reading, statement).needs_places)
        ARRAY_PUSH(reading->timed, statement);
}

/* They keep their order, and no change comes before a link that is waiting. */
static void apply_waiting(Reading *reading, bool is_last_chance)
{
    Queue *const queues[] = {&reading->links, &reading->amendments};
    for (size_t i = 0; i < COUNT_OF(queues); i++) {
        for (Queue *queue = queues[i]; queue->done < queue->list.count && goes_on(reading);
             queue->done++) {
            if (!is_last_chance && !is_ready(reading, queue->list.items[queue->done]))
                return;
            apply_checked(reading, queue->list.items[queue->done]);
        }
    }
}

static void define(Reading *reading, const Statement *statement)
{
    const Setting setting = statement->keyword.setting;
    uint32_t *earlier = &reading->set_on_line[setting];
    if (setting == SETTING_NOTE && statement->spot.in_override && *earlier < OVERRIDE_LINE)
        reading->script->start.notes.count = 0;
    if (*earlier != 0 && setting != SETTING_NOTE && !statement->spot.in_override) {
        report_error(reading->report, statement->spot,
                     "%s is set twice, on line %u and line %u; keep one", SETTINGS[setting].name,
                     *earlier, statement->spot.line);
        return;
    }
    *earlier = line_of_spot(statement->spot);
    ARRAY_PUSH(reading->script->definitions, statement);
    apply(reading, statement);
}

static void add_resumption(Reading *reading, Statement *statement)
{
    Script *script = reading->script;
    const Term *term = statement->terms.count == 1 ? statement->terms.items : NULL;
    if (statement->point_count == 0 && script->responses.count > 0)
        statement->parameter = script->responses.items[script->responses.count - 1].event;
    else if (!term)
        report_error(reading->report, statement->spot,
                     "resume takes a count or a readout, or else follows an event");
    StatementList *list =
        term && term->kind == TERM_QUANTITY ? &reading->timed : &script->resumptions;
    ARRAY_PUSH(*list, statement);
    ARRAY_PUSH(reading->unchecked, statement);
}

/* Gives a statement that the script keeps its place there. */
static void file_away(Reading *reading, Statement *statement)
{
    Script *script = reading->script;
    const KeywordType type = statement->keyword.type;
    if (statement->timing == KEYWORD_AT) {
        ARRAY_PUSH(reading->timed, statement);
    } else if (statement->timing != KEYWORD_UNKNOWN) {
        script_add_response(script, statement, reading->report);
    } else if (keyword_is_of_lesson(statement->keyword)) {
        script_add_lesson_line(script, statement, reading->report);
    } else if (type >= KEYWORD_DATA) {
        ARRAY_PUSH(script->lab, statement);
    } else if (type == KEYWORD_RESUME) {
        add_resumption(reading, statement);
    } else if (type == KEYWORD_SETTING) {
        define(reading, statement);
    } else if (type != KEYWORD_OBJECT || statement->keyword.object == OBJECT_MARK) {
        ARRAY_PUSH(reading->amendments.list, statement);
    } else if (OBJECTS[statement->keyword.object].family == FAMILY_LINK) {
        ARRAY_PUSH(reading->links.list, statement);
    } else {
        ARRAY_PUSH(reading->unchecked, statement);
        apply(reading, statement);
    }
    if (reading->timed.count + script->responses.count > SCRIPT_MOST_CHANGES ||
        reading->amendments.list.count > SCRIPT_MOST_CHANGES) {
        report_error(reading->report, statement->spot,
                     "this passes the limit of %d changes in a scene", SCRIPT_MOST_CHANGES);
        reading->is_unreadable = true;
    }
}

/* Most lines of a large file add an object at once, and need not be kept. */
static bool is_made_at_once(const Reading *reading, const Statement *statement)
{
    const ObjectKind kind = statement->keyword.object;
    return statement->keyword.type == KEYWORD_OBJECT && statement->timing == KEYWORD_UNKNOWN &&
           kind != OBJECT_MARK && is_ready(reading, statement) &&
           (OBJECTS[kind].family != FAMILY_LINK ||
            reading->links.done == reading->links.list.count);
}

static void read_line(Reading *reading, Cursor line)
{
    Statement *statement = &reading->statement;
    if (cursor_accept_word(&(Cursor){.spot = line.spot}, KEYWORD_NAMES[KEYWORD_LET]))
        return;
    if (!statement_read(line, statement)) {
        reading->is_unreadable |= statement_sets(statement, SETTING_FORMAT);
        /* The lines that belong to a faulty step are no errors themselves. */
        reading->script->step_count +=
            statement->keyword.type == KEYWORD_STEP && reading->script->step_count == 0;
    } else if (is_made_at_once(reading, statement)) {
        apply_checked(reading, statement);
    } else {
        file_away(reading, script_keep(reading->script, statement));
    }
    apply_waiting(reading, false);
}

/* A count that a saved moment carries over. */
static void resume_count(Script *script, const Statement *statement, Report *report)
{
    const Term *term = statement->terms.items;
    const Range wall = names_locate(&script->start, term->owner);
    const double value = statement->values.count == 2 ? statement->values.items[1].number : NAN;
    double *const totals[QUANTITIES] = {[QUANTITY_LOST] = &script->earlier.lost,
                                        [QUANTITY_WORK] = &script->earlier.work,
                                        [QUANTITY_HEAT] = &script->earlier.heat};
    if (term->quantity == QUANTITY_IMPACTS && value >= 0 && value < 0x1p63)
        script->earlier.impacts = (uint64_t)value;
    else if (term->quantity == QUANTITY_IMPULSE && wall.count > 0 && fabs(value) <= CAROM_LARGEST)
        script->start.walls.items[wall.first].earlier_impulse = value;
    else if (totals[term->quantity] && fabs(value) <= CAROM_LARGEST)
        *totals[term->quantity] = value;
    else
        report_error(report, statement->spot,
                     "resume takes one number for impacts, lost, work, heat or an impulse");
}

static void add_timed(Script *script, const Statement *statement, Report *report)
{
    const double start = script->start.settings.time;
    const Change change = {statement, statement->timing == KEYWORD_AT ? statement->time : start,
                           .waits = statement->waits};
    if (statement->keyword.type == KEYWORD_RESUME)
        resume_count(script, statement, report);
    else if (change.time < start)
        report_error(report, statement_spot(statement, statement->whole.start),
                     "this is before the scene starts, at %s s", number_exact(start).text);
    else
        script_add_change(script, change);
}

/* Nobody knows whether it will ever act, so what it removes stays for the other lines to name. */
static bool try_response(const Statement *statement, Scene *final_scene, Report *report)
{
    return statement->keyword.type == KEYWORD_REMOVE
               ? statement_check_names(statement, statement->condition_mentions, final_scene,
                                       report)
               : statement_try(statement, (Target){final_scene, .report = report},
                               &(Outcome){.needs_room = false});
}

/* A response may come before the timed changes or after them, so it is sound if it fits either. */
static void try_all(const Script *script, Scene *final_scene, Report *report)
{
    StatementList unfit = {0};
    for (const Response *response = script->responses.items;
         response != ARRAY_END(script->responses); response++)
        if (!try_response(response->statement, final_scene, &(Report){.count = 0}))
            ARRAY_PUSH(unfit, response->statement);
    for (size_t i = 0; i < script->changes.count && report->errors <= REPORT_MOST_ERRORS; i++)
        statement_try(script->changes.items[i].statement, (Target){final_scene, .report = report},
                      &(Outcome){.needs_room = false});
    for (size_t i = 0; i < unfit.count && report->errors <= REPORT_MOST_ERRORS; i++)
        try_response(unfit.items[i], final_scene, report);
    ARRAY_FREE(unfit);
    for (const Response *response = script->responses.items;
         response != ARRAY_END(script->responses); response++)
        for (size_t i = 0; i < response->statement->condition_mentions; i++)
            names_check(final_scene, response->statement->mentions.items[i],
                        response->statement->spot, report);
}

bool script_try_changes(Script *script, Report *report)
{
    const size_t errors_before = report->errors;
    Scene final_scene;
    if (script->changes.count + script->responses.count == 0)
        final_scene = scene_share(&script->start);
    else
        scene_copy(&script->start, &final_scene);
    try_all(script, &final_scene, report);
    script->edition++;
    scene_free(&script->final_scene);
    script->final_scene = final_scene;
    return report->errors == errors_before;
}

static void check_names(const StatementList *statements, const Scene *scene, Report *report)
{
    for (size_t i = 0; i < statements->count && report->errors <= REPORT_MOST_ERRORS; i++)
        statement_check_names(statements->items[i], 0, scene, report);
}

static void finish(Reading *reading)
{
    Script *script = reading->script;
    Report *report = reading->report;
    apply_waiting(reading, true);
    if (goes_on(reading))
        check_names(&reading->unchecked, &script->start, report);
    placements_make(&reading->placements, &script->start, report);
    for (size_t i = 0; i < reading->timed.count && goes_on(reading); i++)
        add_timed(script, reading->timed.items[i], report);
    scene_index_afresh(&script->start);
    scene_make_shareable(&script->start);
    if (script_try_changes(script, report)) {
        /* The plot, the frame and the matches may name what a change makes. */
        check_names(&script->definitions, &script->final_scene, report);
        check_names(&script->lab, &script->final_scene, report);
    }
}

void script_read(Cursor file, Cursor overrides, Script *script)
{
    Reading reading = {script, file.report, .is_unreadable = false};
    const bool is_particles = particles_recognise(file);
    const Cursor texts[] = {file, overrides};
    parameters_read(file, overrides, script);
    if (is_particles)
        particles_read(file, &script->start);
    size_t repeats = 0;
    for (size_t i = is_particles; i < COUNT_OF(texts); i++) {
        Cursor quiet = texts[i];
        quiet.report = &(Report){.count = 0};
        each_line(&reading, quiet, &repeats, declare_names);
    }
    repeats = 0;
    for (size_t i = is_particles; i < COUNT_OF(texts); i++)
        each_line(&reading, texts[i], &repeats, read_line);
    finish(&reading);
    statement_free(&reading.statement);
    ARRAY_FREE(reading.links.list);
    ARRAY_FREE(reading.amendments.list);
    ARRAY_FREE(reading.unchecked);
    ARRAY_FREE(reading.timed);
}
