/* A line may use a parameter or name an object that is further down. So the text is gone through
 * three times: for the parameters, for the names, and then for its statements. */
#include "scene/files/load.h"

#include "base/number.h"
#include "base/unicode.h"
#include "scene/expressions/kinds.h"
#include "scene/expressions/operands.h"
#include "scene/statements/apply.h"
#include "scene/statements/read.h"
#include "scene/statements/values.h"

/* A let that has yet to be read. */
typedef struct {
    Cursor line;
    size_t parameter;
} Let;

/* Statements that wait for the objects that they name. */
typedef struct {
    StatementList list;
    size_t done;
} Queue;

typedef struct {
    Script *script;
    Report *report;
    Statement statement; /* the one being read */
    ARRAY(Let) lets;
    Placements placements;
    Queue links, amendments;
    StatementList unchecked; /* made already, but they name what had yet to be read */
    StatementList timed;     /* they wait for the scene's clock to be known */
    uint32_t set_on_line[SETTING_COUNT];
    bool is_unreadable; /* so further errors would only mislead */
} Reading;

typedef void Visitor(Reading *reading, Cursor line);

static bool should_continue(const Reading *reading)
{
    return !reading->is_unreadable && reading->report->errors <= REPORT_MOST_ERRORS;
}

static Outcome apply(Reading *reading, const Statement *statement)
{
    return statement_apply(
        statement, (Target){&reading->script->start, NULL, &reading->placements, reading->report});
}

/* --- The parameters --- */

/* An override may add a parameter, but a name close to one of the file's is likely misspelt. */
static void warn_of_misspelling(const Cursor *start, Span name, const Scene *scene)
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

/* `after` is past the line's keyword. Returns false, having reported why, if it is refused. */
static bool declare_parameter(Reading *reading, Cursor line, Cursor after)
{
    Scene *scene = &reading->script->start;
    const Cursor start = cursor_skip_spaces(&after);
    const Span name = cursor_name(&after, false);
    const Parameter *known = names_find_parameter(scene, name);
    const size_t index =
        known ? (size_t)(known - scene->parameters.items) : scene->parameters.count;
    if (name.length == 0 || !unicode_is_letter(utf8_next(&(const char *){name.start})) ||
        cursor_peek(&after) == '-')
        return cursor_error(&start,
                            "%s is not a name for a parameter; start with a letter, and use only "
                            "letters, digits and _",
                            cursor_quote(&start).text);
    if (operand_is_built_in(name))
        return cursor_error(
            &start, "'%s' already has a meaning; choose another name, or another letter case",
            span_text(name).text);
    if (known && !start.spot.in_override)
        return cursor_error(&start, "%s is set twice, on line %u and line %u; keep one",
                            span_text(name).text, known->line, start.spot.line);
    if (index == SCENE_MOST_PARAMETERS)
        return cursor_error(&start, "this passes the limit of %d parameters",
                            SCENE_MOST_PARAMETERS);
    ARRAY_PUSH(reading->lets, (Let){line, index});
    if (known)
        return true;
    if (start.spot.in_override)
        warn_of_misspelling(&start, name, scene);
    Parameter parameter = {0,
                           line_of_spot(start.spot),
                           NAN,
                           NAN,
                           NAN,
                           NAN,
                           NAN,
                           .unit.factor = 1,
                           .kind.certainty = KIND_ANY};
    parameter.name = symbols_add_string(scene->symbols, name);
    ARRAY_PUSH(scene->parameters, parameter);
    return true;
}

static void take_range(const Statement *let, Parameter *parameter, Report *report)
{
    const Unit si = dimension_unit(parameter->kind.dimension);
    for (const Value *value = let->values.items + 1; value != ARRAY_END(let->values); value++) {
        const Cursor at = {statement_spot(let, value->text.start), .report = report};
        *(double *)(void *)((char *)parameter + value->option->offset) = value->number;
        if (parameter->kind.certainty == KIND_TYPED)
            kind_check(&at, value->text, value->kind, si.text);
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

/* An override takes the place of the file's own value. A faulty parameter is given a value all the
 * same, so that its uses are not errors too. */
static void define_parameter(Reading *reading, size_t index)
{
    Parameter *parameter = &reading->script->start.parameters.items[index];
    double value = 1;
    for (const Let *unread = reading->lets.items; unread != ARRAY_END(reading->lets); unread++) {
        if (unread->parameter != index || !statement_read(unread->line, &reading->statement))
            continue;
        const Statement *let = script_keep(reading->script, &reading->statement);
        ARRAY_PUSH(reading->script->definitions, let);
        value = let->values.items[0].number;
        parameter->own_value = isnan(parameter->own_value) ? value : parameter->own_value;
        take_kind(&let->values.items[0], parameter);
        take_range(let, parameter, reading->report);
    }
    parameter->value = value;
}

/* The unit of angles comes with the lets, which depend on it. Its faults are reported later. */
static void find_parameters(Reading *reading, Cursor line)
{
    do {
        Cursor after = line;
        uint32_t choice = 0;
        if (cursor_accept_word(&after, KEYWORD_NAMES[KEYWORD_LET])) {
            declare_parameter(reading, line, after);
        } else if (cursor_accept_word(&after, SETTINGS[SETTING_ANGLES].name)) {
            after.report = NULL;
            cursor_accept(&after, '=');
            if (value_read_choice(&after, SETTINGS[SETTING_ANGLES].choices, &choice))
                reading->script->start.settings.angles = (Angles)choice;
        }
    } while (should_continue(reading) && cursor_next_line(&line));
}

/* --- The names --- */

/* The first line to give a name decides its kind. */
static void declare(const Cursor *line, Span name, ObjectKind kind)
{
    Reference known;
    if (name.length > 0 && !(names_know(line->scene, name, &known) && reference_is_name(known)))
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

/* Finds any name that a line gives, and the kind of object that gets it. Gravity is set in this
 * pass too, since a ball's weight= needs its final value. */
static void declare_names(Reading *reading, Cursor line)
{
    const Cursor whole = line;
    Keyword keyword = keyword_read(&line);
    Reference changed = {.kind = OBJECT_BALL};
    Span name = {NULL, 0};
    Span fill = {NULL, 0};
    if (keyword.type == KEYWORD_SETTING && keyword.setting == SETTING_GRAVITY &&
        statement_read(whole, &reading->statement))
        apply(reading, &reading->statement);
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
    declare(&line, fill, OBJECT_FILL);
    if (keyword.type == KEYWORD_OBJECT || keyword.type == KEYWORD_CHANGE)
        declare(&line, name, keyword.type == KEYWORD_OBJECT ? keyword.object : changed.kind);
}

/* --- The statements --- */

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
        for (Queue *queue = queues[i]; queue->done < queue->list.count && should_continue(reading);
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
    if (setting != SETTING_GRAVITY)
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

/* Puts a statement in the list for its kind, or applies it if it need not wait. */
static void store_statement(Reading *reading, Statement *statement)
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
        store_statement(reading, script_keep(reading->script, statement));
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

/* A response may never act, so what it removes stays for the other lines to name. */
static bool try_response(const Statement *statement, Scene *final_scene, Report *report)
{
    return statement->keyword.type == KEYWORD_REMOVE
               ? statement_check_names(statement, statement->condition_mentions, final_scene,
                                       report)
               : statement_try(statement, (Target){final_scene, .report = report},
                               &(Outcome){.needs_room = false});
}

/* A response may come before the timed changes or after them, so it is sound if it fits either. */
bool script_try_changes(Script *script, Report *report)
{
    const size_t errors_before = report->errors;
    const Response *const end = ARRAY_END(script->responses);
    Scene *scene = &script->final_scene;
    StatementList unfit = {0};
    script->edition++;
    scene_free(scene);
    if (script->changes.count + script->responses.count == 0)
        *scene = scene_share(&script->start);
    else
        scene_copy(&script->start, scene);
    for (const Response *response = script->responses.items; response != end; response++)
        if (!try_response(response->statement, scene, &(Report){.count = 0}))
            ARRAY_PUSH(unfit, response->statement);
    for (size_t i = 0; i < script->changes.count && report->errors <= REPORT_MOST_ERRORS; i++)
        statement_try(script->changes.items[i].statement, (Target){scene, .report = report},
                      &(Outcome){.needs_room = false});
    for (size_t i = 0; i < unfit.count && report->errors <= REPORT_MOST_ERRORS; i++)
        try_response(unfit.items[i], scene, report);
    ARRAY_FREE(unfit);
    for (const Response *response = script->responses.items; response != end; response++)
        for (size_t i = 0; i < response->statement->condition_mentions; i++)
            names_check(scene, response->statement->mentions.items[i], response->statement->spot,
                        report);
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
    if (should_continue(reading))
        check_names(&reading->unchecked, &script->start, report);
    placements_make(&reading->placements, &script->start, report);
    for (size_t i = 0; i < reading->timed.count && should_continue(reading); i++)
        add_timed(script, reading->timed.items[i], report);
    scene_index_afresh(&script->start);
    scene_make_shareable(&script->start);
    if (script_try_changes(script, report)) {
        /* The plot, the frame and the matches may name what a change makes. */
        check_names(&script->definitions, &script->final_scene, report);
        check_names(&script->lab, &script->final_scene, report);
    }
}

/* A `for` line stands for many. All of them carry its number, and the first with an error is the
 * last to be read. */
static void each_line(Reading *reading, Cursor cursor, size_t *repeats, Visitor *visit)
{
    for (bool more = true;
         more && should_continue(reading) && cursor.report->errors <= REPORT_MOST_ERRORS;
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

/* One pass over the file and then the overrides, with a report of its own. */
static void read_texts(Reading *reading, Cursor file, Cursor overrides, Report *report,
                       Visitor *visit)
{
    size_t repeats = 0;
    file.report = overrides.report = report;
    if (!file.scene->from_particles)
        each_line(reading, file, &repeats, visit);
    each_line(reading, overrides, &repeats, visit);
}

void script_read(Script *script, Report *report)
{
    Reading reading = {script, report, .is_unreadable = false};
    const Cursor file = cursor_on(buffer_text(&script->text), &script->start, report);
    Cursor overrides = cursor_on(buffer_text(&script->overrides), &script->start, report);
    overrides.spot.in_override = true;
    find_parameters(&reading, file);
    find_parameters(&reading, overrides);
    for (size_t i = 0; i < script->start.parameters.count; i++)
        define_parameter(&reading, i);
    if (particles_recognise(file))
        particles_read(file, &script->start);
    read_texts(&reading, file, overrides, &(Report){.count = 0}, declare_names);
    read_texts(&reading, file, overrides, report, read_line);
    finish(&reading);
    statement_free(&reading.statement);
    ARRAY_FREE(reading.lets);
    ARRAY_FREE(reading.links.list);
    ARRAY_FREE(reading.amendments.list);
    ARRAY_FREE(reading.unchecked);
    ARRAY_FREE(reading.timed);
}
