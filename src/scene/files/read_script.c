#include "scene/files/read_script.h"

#include "base/number.h"
#include "scene/data/indices.h"
#include "scene/expressions/curves.h"
#include "scene/model/cues.h"
#include "scene/run/catalogue.h"
#include "scene/statements/formulas.h"
#include "scene/statements/marks.h"
#include "scene/statements/parameters.h"
#include "scene/statements/particles.h"
#include "scene/statements/repeats.h"
#include "scene/statements/statement.h"

/* A line whose formulas name a ball that is further down. */
typedef struct {
    Cursor line;
    Range terms;
} Unresolved;

typedef struct {
    Script *script;
    ARRAY(Unresolved) unresolved;
    PlacementList seats;
    ARRAY(Cursor) links, later; /* lines of the file that may name objects further down */
    ARRAY(Cursor) timed;        /* lines that wait for the scene's clock to be known */
    uint32_t set_on_line[SETTING_COUNT];
    ARRAY(Buffer) expansions; /* that those may point into */
    size_t repeats;
    Cursor plot, frame;
    bool is_unreadable; /* in a newer format, so further errors would only mislead */
} Reading;

static void report_too_many_changes(Report *report, Spot spot)
{
    report_error(report, spot, "this passes the limit of %d changes in a scene",
                 SCRIPT_MOST_CHANGES);
}

static bool goes_on(const Reading *reading, const Report *report)
{
    return !reading->is_unreadable && report->errors <= REPORT_MOST_ERRORS;
}

/* False if it has been set before. */
static bool note_setting(Reading *reading, Keyword keyword, const Cursor *cursor)
{
    uint32_t *earlier = &reading->set_on_line[keyword.setting];
    if (keyword.setting == SETTING_NOTE && keyword.spot.in_override && *earlier < OVERRIDE_LINE)
        reading->script->start.notes.count = 0;
    if (*earlier != 0 && keyword.setting != SETTING_NOTE && !keyword.spot.in_override) {
        report_error(cursor->report, keyword.spot,
                     "%s is set twice, on line %u and line %u; keep one",
                     SETTINGS[keyword.setting].name, *earlier, keyword.spot.line);
        return false;
    }
    *earlier = line_of_spot(keyword.spot);
    if (keyword.setting == SETTING_PLOT)
        reading->plot = *cursor;
    if (keyword.setting == SETTING_FRAME)
        reading->frame = *cursor;
    return true;
}

static bool can_be_timed(Cursor cursor, const char *after)
{
    cursor_skip_spaces(&cursor);
    Cursor ahead = cursor;
    if (keyword_can_be_timed(keyword_read(&ahead)))
        return true;
    report_error(cursor.report, cursor.spot,
                 "%s cannot be timed; after '%s' comes change, remove, a new object, gravity, "
                 "restitution, friction, static, attraction or coulomb",
                 cursor_quote(&cursor).text, after);
    return false;
}

/* Its condition is read with the catalogue, since it may name what a later line makes. */
static void add_response(Script *script, Keyword keyword, Cursor cursor)
{
    report_needs_format(cursor.report, 3);
    while (!cursor_at_end(&cursor) && cursor_peek(&cursor) != ':')
        cursor_step(&cursor);
    if (!cursor_accept(&cursor, ':') || cursor_at_end(&cursor))
        report_error(cursor.report, cursor.spot,
                     "expected ':' and a statement; write it like when A.vy = 0: change A m=2");
    else if (script->responses.count >= SCRIPT_MOST_CHANGES)
        report_too_many_changes(cursor.report, keyword.spot);
    else if (can_be_timed(cursor, KEYWORD_NAMES[keyword.type]) &&
             !script_add_response(script, &cursor))
        report_out_of_memory(cursor.report);
}

static void read_statement(Reading *reading, Cursor *cursor, bool may_wait)
{
    const Cursor start = *cursor;
    Report *report = cursor->report;
    const Keyword keyword = keyword_read(cursor);
    const size_t errors_before = report->errors;
    const Scene *scene = &reading->script->start;
    const size_t first_term = scene->terms.count;
    bool is_kept = true;
    cursor->looks_ahead = may_wait;
    if (keyword_is_cue(keyword))
        script_add_cue(reading->script, (CueKind)(keyword.type - KEYWORD_STEP), *cursor);
    else if (keyword.type == KEYWORD_WHEN || keyword.type == KEYWORD_WHENEVER)
        add_response(reading->script, keyword, *cursor);
    else if (may_wait && (keyword.type == KEYWORD_CHANGE || keyword.type == KEYWORD_REMOVE ||
                          (keyword.type == KEYWORD_OBJECT && keyword.object == OBJECT_MARK)))
        is_kept = ARRAY_PUSH(reading->later, start);
    else if (may_wait && keyword.type == KEYWORD_OBJECT &&
             OBJECTS[keyword.object].family == FAMILY_LINK)
        is_kept = ARRAY_PUSH(reading->links, start);
    else if (keyword.type == KEYWORD_SETTING && !note_setting(reading, keyword, cursor))
        return;
    else if (keyword.type == KEYWORD_AT ||
             statement_apply(keyword, cursor, &reading->script->start, &reading->seats)
                 .needs_places)
        is_kept = ARRAY_PUSH(reading->timed, start);
    if (report->errors == errors_before && formulas_look_ahead(scene, first_term))
        is_kept &= ARRAY_PUSH(reading->unresolved,
                              (Unresolved){start, {first_term, scene->terms.count - first_term}});
    if (!is_kept)
        report_out_of_memory(report);
    if (reading->later.count > SCRIPT_MOST_CHANGES || reading->timed.count > SCRIPT_MOST_CHANGES) {
        report_too_many_changes(report, keyword.spot);
        reading->is_unreadable = true;
    }
    reading->is_unreadable |= keyword.type == KEYWORD_SETTING &&
                              keyword.setting == SETTING_FORMAT && report->errors > errors_before;
}

/* A `for` line expands to many statements. All of them carry its line number, and reading stops at
 * the first with an error. */
static void read_line(Reading *reading, Cursor cursor)
{
    const Spot line = cursor.spot;
    const size_t errors_before = cursor.report->errors;
    Buffer lines = {0};
    if (!repeats_expand(cursor, &reading->repeats, &lines)) {
        read_statement(reading, &cursor, !line.in_override);
        return;
    }
    if (!ARRAY_PUSH(reading->expansions, lines)) {
        buffer_free(&lines);
        report_out_of_memory(cursor.report);
    }
    cursor.spot.at = cursor.spot.line_start = buffer_text(&lines);
    for (bool more = lines.length > 0; more && cursor.report->errors == errors_before;
         more = cursor_next_line(&cursor)) {
        cursor.spot.line = line.line;
        read_statement(reading, &cursor, !line.in_override);
    }
}

static void read_text(Reading *reading, Cursor cursor)
{
    for (bool more = true; more && goes_on(reading, cursor.report);
         more = cursor_next_line(&cursor))
        if (!cursor_at_end(&cursor))
            read_line(reading, cursor);
}

/* A change to one ball of a fill has no `at`, and is made as soon as the fill has its places. */
static void add_change(Script *script, Cursor cursor)
{
    Report *report = cursor.report;
    const double start = script->start.settings.time;
    double time = start;
    report_needs_format(report, 2);
    if (cursor_accept_word(&cursor, KEYWORD_NAMES[KEYWORD_AT])) {
        cursor_skip_spaces(&cursor);
        const Spot spot = cursor.spot;
        if (!parse_value(&cursor, FOR_A_TIME, &time))
            return;
        if (time < start) {
            report_error(report, spot, "this is before the scene starts, at %s s",
                         number_exact(start).text);
            return;
        }
    }
    cursor_skip_spaces(&cursor);
    if (can_be_timed(cursor, KEYWORD_NAMES[KEYWORD_AT]) &&
        script_add_change(script, time, &cursor) == SIZE_MAX)
        report_out_of_memory(report);
}

/* The plot and the frame may name what a later line makes. */
static void check_names_in_settings(const Reading *reading)
{
    Cursor cursor = reading->frame;
    cursor.scene = &reading->script->catalogue;
    if (reading->script->start.settings.frame != 0) {
        cursor_accept(&cursor, '=');
        frame_read(&cursor, &(Reference){0});
    }
    cursor = reading->plot;
    Curves curves;
    cursor.scene = &reading->script->catalogue;
    if (reading->script->start.settings.plot.curves == 0)
        return;
    cursor_accept(&cursor, '=');
    const int format = cursor.report->format;
    cursor.report->format = reading->script->format_of_changes;
    curves_parse(&cursor, &curves);
    reading->script->format_of_changes = cursor.report->format;
    report_needs_format(cursor.report, format);
}

void script_read(Cursor file, Cursor overrides, Script *script)
{
    Reading reading = {.script = script};
    Report *report = file.report;
    parameters_read(file, overrides, &script->start);
    if (particles_recognise(file))
        particles_read(file, &script->start);
    else
        read_text(&reading, file);
    for (size_t i = 0; i < reading.unresolved.count && goes_on(&reading, report); i++)
        formulas_resolve(reading.unresolved.items[i].line, reading.unresolved.items[i].terms,
                         &script->start);
    for (size_t i = 0; i < reading.links.count && goes_on(&reading, report); i++)
        read_statement(&reading, &reading.links.items[i], false);
    for (size_t i = 0; i < reading.later.count && goes_on(&reading, report); i++)
        read_statement(&reading, &reading.later.items[i], false);
    read_text(&reading, overrides);
    seats_take(&reading.seats, &script->start);
    for (size_t i = 0; i < reading.timed.count && goes_on(&reading, report); i++)
        add_change(script, reading.timed.items[i]);
    scene_index_afresh(&script->start);
    if (!scene_make_shareable(&script->start))
        report_out_of_memory(report);
    else if (catalogue_make(script, report))
        check_names_in_settings(&reading);
    script->format = report->format > 1 ? report->format : 1;
    for (size_t i = 0; i < reading.expansions.count; i++)
        buffer_free(&reading.expansions.items[i]);
    ARRAY_FREE(reading.expansions);
    ARRAY_FREE(reading.links);
    ARRAY_FREE(reading.unresolved);
    ARRAY_FREE(reading.later);
    ARRAY_FREE(reading.timed);
}
