#include "scene/files/read_script.h"

#include "base/number.h"
#include "scene/run/changes.h"
#include "scene/expressions/curves.h"
#include "scene/data/indices.h"
#include "scene/statements/parameters.h"
#include "scene/statements/particles.h"
#include "scene/statements/statement.h"

typedef struct {
    Script *script;
    SeatList seats;
    ARRAY(Cursor) links, later; /* lines of the file that may name objects further down */
    ARRAY(Cursor) timed;        /* lines that wait for the scene's clock to be known */
    uint32_t set_on_line[SETTING_COUNT];
    Cursor plot;
    bool is_unreadable; /* in a newer format, so further errors would only mislead */
} Reading;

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
    return true;
}

static void read_statement(Reading *reading, Cursor *cursor, bool may_wait)
{
    const Cursor start = *cursor;
    Report *report = cursor->report;
    const Keyword keyword = keyword_read(cursor);
    const size_t errors_before = report->errors;
    bool is_kept = true;
    if (keyword.type == KEYWORD_STEP || keyword.type == KEYWORD_DO)
        script_add_cue(reading->script, keyword.type == KEYWORD_STEP, *cursor);
    else if (may_wait && (keyword.type == KEYWORD_CHANGE || keyword.type == KEYWORD_REMOVE))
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
    if (!is_kept)
        report_out_of_memory(report);
    if (reading->later.count > SCRIPT_MOST_CHANGES || reading->timed.count > SCRIPT_MOST_CHANGES) {
        report_error(report, keyword.spot, "this passes the limit of %d changes in a scene",
                     SCRIPT_MOST_CHANGES);
        reading->is_unreadable = true;
    }
    reading->is_unreadable |= keyword.type == KEYWORD_SETTING &&
                              keyword.setting == SETTING_FORMAT && report->errors > errors_before;
}

static void read_text(Reading *reading, Cursor cursor)
{
    for (bool more = true; more && goes_on(reading, cursor.report);
         more = cursor_next_line(&cursor))
        if (!cursor_at_end(&cursor))
            read_statement(reading, &cursor, !cursor.spot.in_override);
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
        if (!parse_number(&cursor, &time))
            return;
        if (time < start) {
            report_error(report, spot, "this is before the scene starts, at %s s",
                         number_exact(start).text);
            return;
        }
    }
    cursor_skip_spaces(&cursor);
    Cursor ahead = cursor;
    if (!keyword_can_be_timed(keyword_read(&ahead)))
        report_error(report, cursor.spot,
                     "%s cannot be timed; after 'at' comes change, remove, a new object, gravity, "
                     "restitution, friction, static or attraction",
                     cursor_quote(&cursor).text);
    else if (script_add_change(script, time, &cursor) == SIZE_MAX)
        report_out_of_memory(report);
}

static void check_plot(const Reading *reading)
{
    Cursor cursor = reading->plot;
    Curves curves;
    cursor.scene = &reading->script->catalogue;
    if (reading->script->start.settings.plot.curves == 0)
        return;
    cursor_accept(&cursor, '=');
    curves_parse(&cursor, &curves);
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
    else if (changes_catalogue(script, report))
        check_plot(&reading);
    script->format = report->format > 1 ? report->format : 1;
    ARRAY_FREE(reading.links);
    ARRAY_FREE(reading.later);
    ARRAY_FREE(reading.timed);
}
