#include "scene/run/changes.h"

#include "scene/run/live.h"
#include "scene/statements/room.h"
#include "scene/statements/statement.h"

static Amendment apply(Cursor *cursor, Scene *scene)
{
    SeatList seats = {0};
    const Keyword keyword = keyword_read(cursor);
    const Amendment amendment = statement_apply(keyword, cursor, scene, &seats);
    seats_take(&seats, scene);
    return amendment;
}

bool changes_apply(Cursor *cursor, Scene *scene)
{
    const Spot start = cursor->spot;
    const size_t errors_before = cursor->report->errors;
    const Amendment amendment = apply(cursor, scene);
    return cursor->report->errors == errors_before &&
           (!amendment.needs_room || amendment.needs_places ||
            room_check(scene, amendment.object, start, cursor->report));
}

bool changes_catalogue(Script *script, Report *report)
{
    const size_t errors_before = report->errors;
    Scene catalogue;
    if (script->changes.count == 0) {
        catalogue = scene_share(&script->start);
    } else if (!scene_copy(&script->start, &catalogue)) {
        report_out_of_memory(report);
        return false;
    }
    const int format = report->format;
    report->format = 0;
    for (size_t i = 0; i < script->changes.count && report->errors <= REPORT_MOST_ERRORS; i++) {
        Cursor cursor = script_cursor(script, i, &catalogue, report);
        apply(&cursor, &catalogue);
    }
    script->format_of_changes = report->format;
    report_needs_format(report, format);
    script->edition++;
    scene_free(&script->catalogue);
    script->catalogue = catalogue;
    return report->errors == errors_before;
}

double model_next_change(const Model *model)
{
    const Script *script = model->script;
    return model->changes_made < script->changes.count
               ? script->changes.items[model->changes_made].time
               : INFINITY;
}

/* Lines with the same time act together: nothing strikes anything between them. An edit by key
 * stands alone, since the user has seen what came before it. */
static bool follows_at_once(const Model *model)
{
    const Change *next = &model->script->changes.items[model->changes_made];
    return model->changes_made > 0 && next->line != 0 && next[-1].time == next->time;
}

bool model_make_change(Model *model, Report *report)
{
    const bool is_made =
        live_apply(model, script_cursor(model->script, model->changes_made, NULL, report));
    model->changes_made += is_made;
    return is_made;
}

static CaromStatus advance(Model *model, double until, uint64_t budget,
                           CaromStatus (*advance_world)(CaromWorld *, double, uint64_t))
{
    while (model_next_change(model) <= until) {
        const CaromStatus status =
            follows_at_once(model) ? CAROM_OK
                                   : advance_world(model->world, model_next_change(model), budget);
        if (status != CAROM_OK)
            return status;
        Report report = {.count = 0};
        if (!model_make_change(model, &report))
            return report.is_out_of_memory ? CAROM_NO_MEMORY : CAROM_INVALID;
        if (budget != CAROM_UNLIMITED)
            return CAROM_PENDING;
    }
    return advance_world(model->world, until, budget);
}

CaromStatus model_advance(Model *model, double until, uint64_t budget)
{
    return advance(model, until, budget, carom_world_advance);
}

CaromStatus model_advance_to_impact(Model *model, double until, uint64_t budget)
{
    return advance(model, until, budget, carom_world_advance_to_impact);
}
