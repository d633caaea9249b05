#include "scene/changes.h"

#include "scene/refusal.h"
#include "scene/room.h"
#include "scene/statement.h"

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
    for (size_t i = 0; i < script->changes.count && report->errors <= REPORT_MOST_ERRORS; i++) {
        Cursor cursor = script_cursor(script, i, &catalogue, report);
        apply(&cursor, &catalogue);
    }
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

/* Changes at one time act together: nothing strikes anything between them. */
static bool follows_at_once(const Model *model)
{
    return model->changes_made > 0 &&
           model->script->changes.items[model->changes_made - 1].time == model_next_change(model);
}

static double mechanical_energy(CaromTotals totals)
{
    return totals.kinetic + totals.potential;
}

/* Gives the new model the state just before the change, and what it carries over. */
static bool capture(const Model *model, Model *next)
{
    if (!follows_at_once(model)) {
        const CaromTotals totals = model_totals(model);
        next->carried = (Carried){totals.lost, totals.wall_impulse, totals.impacts,
                                  totals.work, totals.heat,         mechanical_energy(totals)};
        return scene_capture(&model->scene, model->world, &next->scene);
    }
    CaromWorld *fresh = NULL;
    const bool captured = scene_resume(&model->scene, &fresh) == CAROM_OK &&
                          scene_capture(&model->scene, fresh, &next->scene);
    carom_world_destroy(fresh);
    return captured;
}

static bool rebuild(Model *next, Spot spot, Report *report)
{
    const CaromStatus status = scene_resume(&next->scene, &next->world);
    if (status == CAROM_NO_MEMORY || !scene_make_shareable(&next->scene)) {
        report_out_of_memory(report);
        return false;
    }
    if (status != CAROM_OK) {
        report_error(report, spot, "%s", refusal_of(&next->scene, next->world, status).reason.text);
        return false;
    }
    const double energy = mechanical_energy(carom_world_totals(next->world));
    next->carried.work += energy - next->carried.energy;
    next->carried.energy = energy;
    return true;
}

bool model_make_change(Model *model, Report *report)
{
    Model next = {.script = model->script,
                  .changes_made = model->changes_made + 1,
                  .carried = model->carried};
    next.script->users++;
    Cursor cursor = script_cursor(model->script, model->changes_made, &next.scene, report);
    const Spot start = cursor.spot;
    const bool captured = capture(model, &next);
    if (!captured)
        report_out_of_memory(report);
    const bool is_made =
        captured && changes_apply(&cursor, &next.scene) && rebuild(&next, start, report);
    /* A stepped world restarts from its last whole frame, which may be a little earlier. */
    if (is_made)
        carom_world_coast(next.world, model_time(model));
    model_free(is_made ? model : &next);
    if (is_made)
        *model = next;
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
