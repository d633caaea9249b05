#include "scene/run/catalogue.h"

#include "scene/expressions/typed.h"
#include "scene/statements/room.h"
#include "scene/statements/statement.h"

static Amendment apply(Cursor *cursor, Scene *scene)
{
    PlacementList seats = {0};
    const Keyword keyword = keyword_read(cursor);
    const Amendment amendment = statement_apply(keyword, cursor, scene, &seats);
    seats_take(&seats, scene);
    return amendment;
}

bool catalogue_try(Cursor *cursor, Scene *scene)
{
    const Spot start = cursor->spot;
    const size_t errors_before = cursor->report->errors;
    const Amendment amendment = apply(cursor, scene);
    return cursor->report->errors == errors_before &&
           (!amendment.needs_room || amendment.needs_places ||
            room_check(scene, amendment.object, start, cursor->report));
}

/* Nobody knows whether it will ever act, so what it removes stays for the other lines to name. */
static void try_response(Cursor cursor, Scene *catalogue)
{
    Cursor name = cursor;
    Reference object;
    if (keyword_read(&name).type != KEYWORD_REMOVE) {
        apply(&cursor, catalogue);
        return;
    }
    cursor_skip_spaces(&name);
    const Cursor start = name;
    if (names_resolve(&start, cursor_name(&name, true), &object))
        cursor_expect_end(&name);
}

static void read_event(Script *script, Change *response, Cursor cursor)
{
    ScriptEvent event;
    cursor.spot.at = cursor.spot.line_start;
    cursor.is_timed = false;
    const Keyword keyword = keyword_read(&cursor);
    event.repeats = keyword.type == KEYWORD_WHENEVER;
    if (!parse_condition(&cursor, &event.condition))
        return;
    if (!cursor_accept(&cursor, ':')) {
        report_error(cursor.report, cursor.spot, "expected ':' after the condition, but found %s",
                     cursor_quote(&cursor).text);
        return;
    }
    for (response->event = 0; response->event < script->events.count; response->event++) {
        const ScriptEvent *known = &script->events.items[response->event];
        if (known->repeats == event.repeats && condition_equal(&known->condition, &event.condition))
            return;
    }
    if (script->events.count == SCRIPT_MOST_EVENTS)
        report_error(cursor.report, keyword.spot,
                     "this passes the limit of %d conditions in a scene", SCRIPT_MOST_EVENTS);
    else if (!ARRAY_PUSH(script->events, event))
        report_out_of_memory(cursor.report);
}

/* A response may come before the timed changes or after them, so it is sound if it fits either. */
static void try_all(Script *script, Scene *catalogue, Report *report)
{
    ARRAY(size_t) unfit = {0};
    for (size_t i = 0; i < script->responses.count; i++) {
        Report trial = {.count = 0};
        try_response(script_cursor(script, &script->responses.items[i], catalogue, &trial),
                     catalogue);
        report_needs_format(report, 3);
        if (trial.errors > 0 && !ARRAY_PUSH(unfit, i))
            report_out_of_memory(report);
    }
    for (size_t i = 0; i < script->changes.count && report->errors <= REPORT_MOST_ERRORS; i++) {
        Cursor cursor = script_cursor(script, &script->changes.items[i], catalogue, report);
        apply(&cursor, catalogue);
    }
    for (size_t i = 0; i < unfit.count && report->errors <= REPORT_MOST_ERRORS; i++)
        try_response(
            script_cursor(script, &script->responses.items[unfit.items[i]], catalogue, report),
            catalogue);
    ARRAY_FREE(unfit);
    script->events.count = 0;
    for (size_t i = 0; i < script->responses.count && report->errors <= REPORT_MOST_ERRORS; i++)
        read_event(script, &script->responses.items[i],
                   script_cursor(script, &script->responses.items[i], catalogue, report));
}

bool catalogue_make(Script *script, Report *report)
{
    const size_t errors_before = report->errors;
    Scene catalogue;
    if (script->changes.count + script->responses.count == 0) {
        catalogue = scene_share(&script->start);
    } else if (!scene_copy(&script->start, &catalogue)) {
        report_out_of_memory(report);
        return false;
    }
    const int format = report->format;
    report->format = 0;
    try_all(script, &catalogue, report);
    script->format_of_changes = report->format;
    report_needs_format(report, format);
    script->edition++;
    scene_free(&script->catalogue);
    script->catalogue = catalogue;
    return report->errors == errors_before;
}
