#include "app/history/revise.h"

#include "scene/run/changes.h"
#include "scene/run/live.h"
#include "scene/statements/read.h"

static void swap_edits(Timeline *timeline, EditList *edits)
{
    const EditList old = timeline->edits;
    timeline->edits = *edits;
    *edits = old;
}

/* Loads the script afresh with other edits. */
static bool restart(Timeline *timeline, Model *model, EditList *edits, Report *report)
{
    Model start;
    if (!edits_load(edits, &timeline->original, &start, report))
        return false;
    swap_edits(timeline, edits);
    timeline_forget_from(timeline, -INFINITY);
    script_release(timeline->script);
    timeline->script = start.script;
    timeline->script->users++;
    trace_reset(&timeline->trace, timeline->script);
    model_free(model);
    *model = start;
    return true;
}

/* A replay will finish this instant before it makes an edit, so the same must happen now. */
static bool finish_instant(Model *model, Report *report)
{
    enum { MOST_SLICES = 200 };
    CaromStatus status = CAROM_PENDING;
    for (int slice = 0; slice < MOST_SLICES && status == CAROM_PENDING; slice++)
        status = model_advance(model, model_time(model), TIMELINE_WORK_SLICE);
    if (status == CAROM_PENDING)
        report_error(report, (Spot){0},
                     "this instant is still being worked out; try again in a moment");
    else if (status == CAROM_NO_MEMORY)
        report_out_of_memory(report);
    else if (status != CAROM_OK)
        report_error(report, (Spot){0},
                     "a change is stuck at this time; make the edit earlier, or from the start");
    return status == CAROM_OK;
}

/* The engine lets a change leave a light ball with nothing to hold it, and stops, since another
 * change at the same instant could mend that. An edit stands alone, so it is tried on a copy. */
static bool holds_light_balls(const Model *model, Report *report)
{
    bool has_light_ball = false;
    for (size_t i = 0; i < model->scene.balls.count; i++)
        has_light_ball |= model->scene.balls.items[i].def.mass == 0;
    Model trial;
    if (!has_light_ball)
        return true;
    if (!model_clone(model, &trial)) {
        report_out_of_memory(report);
        return false;
    }
    if (model_make_change(&trial, report) && carom_world_fault(trial.world, NULL) == CAROM_NO_MASS)
        report_error(report, (Spot){0}, "%s", carom_status_text(CAROM_NO_MASS));
    model_free(&trial);
    return report->errors == 0;
}

static bool make_timed(Timeline *timeline, Model *model, EditList *edits, Report *report)
{
    if (!finish_instant(model, report))
        return false;
    if (!edits_set_timed(edits, timeline->script, report) || !holds_light_balls(model, report) ||
        !model_make_change(model, report)) {
        edits_set_timed(&timeline->edits, timeline->script, &(Report){.count = 0});
        return false;
    }
    swap_edits(timeline, edits);
    timeline_forget_from(timeline, model_time(model));
    return true;
}

/* The start without its fills, which would make room for anything new. False if that cannot be had.
 */
static bool start_without_fills(Script *script, Model *model)
{
    *model = (Model){.script = script};
    script->users++;
    Scene *scene = &model->scene;
    scene_copy(&script->start, scene);
    for (size_t i = scene->balls.count; i-- > 0;)
        if (scene->balls.items[i].is_group)
            scene_remove(scene, FAMILY_BALL, (Range){i, 1});
    scene_count_balls(scene);
    for (size_t i = 0; i < scene->anchors.count; i++)
        if (scene->anchors.items[i].object.number > 0 && scene->fills.count > 0 &&
            names_locate(scene, scene->anchors.items[i].object).count == 0)
            return false;
    scene_index_afresh(scene);
    return scene_build(scene, &model->world) == CAROM_OK;
}

/* The loader's errors speak of lines, and it lets things overlap in a saved pile. So what takes
 * room is first tried as a change at the start. */
static bool fits_start(Script *script, const char *text, Report *report)
{
    Statement statement = {.point_count = 0};
    Model start = {0};
    bool fits = statement_read_typed(text, &script->start, &statement, report);
    bool may_overlap = statement.keyword.type == KEYWORD_OBJECT &&
                       statement.keyword.object != OBJECT_FILL &&
                       OBJECTS[statement.keyword.object].family < FAMILY_FIELD;
    for (size_t i = 0; i < statement.values.count && statement.keyword.type == KEYWORD_CHANGE; i++)
        may_overlap |= statement.values.items[i].option->may_overlap;
    if (fits && may_overlap && statement.timing == KEYWORD_UNKNOWN &&
        start_without_fills(script, &start)) {
        for (size_t i = 0; i < statement.mentions.count; i++)
            may_overlap &= names_locate(&start.scene, statement.mentions.items[i].object).count > 0;
        fits = !may_overlap || live_apply(&start, &statement, &start, report);
    }
    model_free(&start);
    statement_free(&statement);
    return fits;
}

/* With room for one more, and without the timed edits that come after a time. */
static bool copy_edits(const Timeline *timeline, double until, EditList *copy, Report *report)
{
    *copy = (EditList){0};
    copy->items = array_grow(NULL, 0, &copy->capacity, timeline->edits.count + 1, sizeof(Edit));
    if (!copy->items) {
        report_out_of_memory(report);
        return false;
    }
    for (size_t i = 0; i < timeline->edits.count; i++)
        if (timeline->edits.items[i].is_from_start || timeline->edits.items[i].time <= until)
            copy->items[copy->count++] = timeline->edits.items[i];
    return true;
}

bool timeline_edit(Timeline *timeline, Model *model, Edit edit, Report *report)
{
    EditList edits;
    edit.time = model_time(model);
    edit.serial = ++timeline->last_serial;
    if (!copy_edits(timeline, edit.is_from_start ? INFINITY : edit.time, &edits, report))
        return false;
    edits.count -= edit.replaces_last;
    edits.items[edits.count++] = edit;
    const bool is_made = edit.is_from_start
                             ? fits_start(timeline->script, edit.statement.text, report) &&
                                   restart(timeline, model, &edits, report)
                             : make_timed(timeline, model, &edits, report);
    ARRAY_FREE(edits);
    return is_made;
}

bool timeline_undo(Timeline *timeline, Model *model, Report *report)
{
    const Edit last = timeline->edits.items[timeline->edits.count - 1];
    if (last.is_from_start) {
        EditList edits;
        const bool is_copied = copy_edits(timeline, INFINITY, &edits, report);
        edits.count -= is_copied;
        const bool is_undone = is_copied && restart(timeline, model, &edits, report);
        ARRAY_FREE(edits);
        return is_undone;
    }
    if (model_time(model) >= last.time) {
        Model earlier;
        if (!timeline_recall(timeline, nextafter(last.time, -INFINITY), &earlier)) {
            report_out_of_memory(report);
            return false;
        }
        model_free(model);
        *model = earlier;
    }
    timeline->edits.count--;
    timeline_forget_from(timeline, last.time);
    edits_set_timed(&timeline->edits, timeline->script, &(Report){.count = 0});
    return true;
}

bool timeline_move_edits_to_start(Timeline *timeline, Model *model, Report *report)
{
    EditList edits;
    if (!copy_edits(timeline, INFINITY, &edits, report))
        return false;
    for (size_t i = 0; i < edits.count; i++) {
        edits.items[i].is_from_start = true;
        edits.items[i].serial = ++timeline->last_serial;
    }
    const bool is_moved = restart(timeline, model, &edits, report);
    ARRAY_FREE(edits);
    return is_moved;
}

bool timeline_restore_edits(Timeline *timeline, Model *model, const EditList *edits, Report *report)
{
    bool is_same = edits->count == timeline->edits.count;
    for (size_t i = 0; i < edits->count && is_same; i++)
        is_same = edits->items[i].serial == timeline->edits.items[i].serial;
    if (is_same)
        return true;
    EditList copy = *edits;
    const bool is_copied = ARRAY_TRY_UNSHARE(copy);
    if (!is_copied)
        report_out_of_memory(report);
    const bool is_restored = is_copied && restart(timeline, model, &copy, report);
    ARRAY_FREE(copy);
    return is_restored;
}
