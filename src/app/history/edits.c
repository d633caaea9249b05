/* Revising a timeline, and writing its edits into the scene's text. */
#include "app/history/timeline.h"
#include "base/number.h"
#include "scene/files/load.h"
#include "scene/files/save.h"
#include "scene/run/run.h"
#include "scene/statements/read.h"

Keyword edit_keyword(const Edit *edit)
{
    Cursor cursor = cursor_on(edit->statement.text, NULL, NULL);
    return keyword_read(&cursor);
}

Span parameter_set_by(const char *line)
{
    Cursor cursor = cursor_on(line, NULL, NULL);
    return cursor_accept_word(&cursor, "let") ? cursor_name(&cursor, false) : (Span){line, 0};
}

Line report_sentence(const Report *report)
{
    return line_as_sentence(report->count > 0 ? report_headline(report)->text : "");
}

bool refuse_for_memory(Report *report)
{
    return report_error(report, (Spot){0}, "there is not enough memory for that");
}

/* The index of the change that an edit made, or SIZE_MAX. */
static size_t find_change(const Script *script, size_t serial)
{
    for (size_t i = script->changes.count; i-- > 0;)
        if (script->changes.items[i].serial == serial)
            return i;
    return SIZE_MAX;
}

/* Removes the changes of edits that are not in this list. */
static void keep_timed(const EditList *edits, Script *script)
{
    size_t kept = 0;
    for (const Change *change = script->changes.items; change != ARRAY_END(script->changes);
         change++) {
        bool is_kept = change->serial == 0;
        for (size_t i = 0; i < edits->count && !is_kept; i++)
            is_kept = edits->items[i].serial == change->serial;
        if (is_kept)
            script->changes.items[kept++] = *change;
    }
    script->changes.count = kept;
}

static void add_timed(const Edit *edit, Script *script, Report *report)
{
    Statement statement = {0};
    if (statement_read_typed(edit->statement.text, &script->start, &statement, report)) {
        const Value *name = statement_option(&statement, "name");
        if (name)
            symbols_declare(&script->symbols, name->text, statement.keyword.object);
        const Statement *kept = script_keep(script, &statement);
        script_add_change(script, (Change){kept, edit->time, true, edit->serial});
    }
    statement_free(&statement);
}

/* Makes these the script's only timed edits. On failure the script is unfit to run. */
static bool set_timed(const EditList *edits, Script *script, Report *report)
{
    keep_timed(edits, script);
    for (const Edit *edit = edits->items; edit != ARRAY_END(*edits) && report->errors == 0; edit++)
        if (!edit->is_from_start && find_change(script, edit->serial) == SIZE_MAX)
            add_timed(edit, script, report);
    if (script->changes.count > SCRIPT_MOST_CHANGES)
        report_error(report, (Spot){0}, "this passes the limit of %d changes in a scene",
                     SCRIPT_MOST_CHANGES);
    return report->errors == 0 && script_try_changes(script, report);
}

/* If the script has not kept its text, its starting state is written out instead. */
const char *original_text(Original *original, Buffer *overrides)
{
    Script script = *original->script;
    if (script.text.length > 0) {
        buffer_add(overrides, script.overrides.length > 1 ? script.overrides.bytes : "");
        return script.text.bytes;
    }
    if (original->text.length == 0) {
        Model start;
        ARRAY_UNSHARE(script.changes);
        keep_timed(&(EditList){0}, &script);
        if (!model_start(&script, &start) || scene_write_state(&start, &original->text) != CAROM_OK)
            buffer_free(&original->text);
        model_free(&start);
        ARRAY_FREE(script.changes);
    }
    return original->text.bytes;
}

bool edits_load(const EditList *edits, Original *original, Model *model, Report *report)
{
    Buffer overrides = {0};
    const char *text = original_text(original, &overrides);
    for (const Edit *edit = edits->items; edit != ARRAY_END(*edits); edit++)
        if (edit->is_from_start)
            buffer_printf(&overrides, "%s\n", edit->statement.text);
    *model = (Model){0};
    if (!text)
        refuse_for_memory(report);
    else if (model_load_text(text, buffer_text(&overrides), model, report) &&
             !set_timed(edits, model->script, report))
        model_free(model);
    buffer_free(&overrides);
    return model->world != NULL;
}

bool timeline_has_edits_after_start(const Timeline *timeline)
{
    for (size_t i = 0; i < timeline->edits.count; i++)
        if (!timeline->edits.items[i].is_from_start &&
            timeline->edits.items[i].time > timeline_start(timeline))
            return true;
    return false;
}

size_t timeline_last_serial(const Timeline *timeline)
{
    for (size_t i = timeline->edits.count; i-- > 0;)
        if (!timeline->edits.items[i].is_minor)
            return timeline->edits.items[i].serial;
    return 0;
}

/* Copies the list, and drops the history from the time at which it first differs. */
static void adopt_edits(Timeline *timeline, EditList edits, double time)
{
    ARRAY_UNSHARE(edits);
    ARRAY_FREE(timeline->edits);
    timeline->edits = edits;
    timeline_forget_from(timeline, time);
}

static bool reload(Timeline *timeline, Model *model, const EditList *edits, Report *report)
{
    Model start;
    if (!edits_load(edits, &timeline->original, &start, report))
        return false;
    adopt_edits(timeline, *edits, -INFINITY);
    script_release(timeline->script);
    timeline->script = start.script;
    timeline->script->users++;
    trace_reset(&timeline->trace, timeline->script);
    model_free(model);
    *model = start;
    return true;
}

/* If the new list only drops timed edits from the end, the history before those is kept. */
bool timeline_set_edits(Timeline *timeline, Model *model, const EditList *edits, Report *report)
{
    const EditList *old = &timeline->edits;
    double from = INFINITY;
    for (size_t i = 0; i < edits->count; i++)
        if (i == old->count || edits->items[i].serial != old->items[i].serial)
            return reload(timeline, model, edits, report);
    for (size_t i = edits->count; i < old->count; i++) {
        if (old->items[i].is_from_start)
            return reload(timeline, model, edits, report);
        from = lesser(from, old->items[i].time);
    }
    if (from == INFINITY)
        return true;
    if (model_time(model) >= from) {
        Model earlier;
        if (!timeline_restore(timeline, timeline_snapshot(timeline, nextafter(from, -INFINITY)),
                              &earlier))
            return refuse_for_memory(report);
        model_free(model);
        *model = earlier;
    }
    adopt_edits(timeline, *edits, from);
    return set_timed(&timeline->edits, timeline->script, report);
}

/* A replay will finish this instant before it makes an edit, so the same must happen now. */
static bool finish_instant(Model *model, Report *report)
{
    enum { MOST_SLICES = 200 };
    CaromStatus status = CAROM_PENDING;
    for (int slice = 0; slice < MOST_SLICES && status == CAROM_PENDING; slice++)
        status = model_advance(model, model_time(model), WORK_SLICE);
    if (status == CAROM_NO_MEMORY)
        return refuse_for_memory(report);
    const char *reason =
        status == CAROM_PENDING
            ? "this instant is still being worked out; try again in a moment"
            : "a change is stuck at this time; make the edit earlier, or from the start";
    return status == CAROM_OK || report_error(report, (Spot){0}, "%s", reason);
}

static bool make_timed(Timeline *timeline, Model *model, const EditList *edits, Report *report)
{
    if (!finish_instant(model, report))
        return false;
    if (!set_timed(edits, timeline->script, report) || !model_make_change(model, report)) {
        set_timed(&timeline->edits, timeline->script, &(Report){0});
        return false;
    }
    adopt_edits(timeline, *edits, model_time(model));
    return true;
}

bool timeline_edit(Timeline *timeline, Model *model, Edit edit, Report *report)
{
    EditList edits = {0};
    edit.time = model_time(model);
    edit.serial = ++timeline->last_serial;
    for (const Edit *old = timeline->edits.items; old != ARRAY_END(timeline->edits); old++)
        if (edit.is_from_start || old->is_from_start || old->time <= edit.time)
            ARRAY_PUSH(edits, *old);
    edits.count -= edit.replaces_last;
    ARRAY_PUSH(edits, edit);
    const bool is_made =
        (edit.is_from_start ? reload : make_timed)(timeline, model, &edits, report);
    ARRAY_FREE(edits);
    return is_made;
}

/* Whether the user made it after an action of a step, so that it must be saved as one too. */
static bool is_in_step(const EditList *edits, const Edit *edit)
{
    bool follows_action = false;
    for (const Edit *earlier = edits->items; earlier != edit; earlier++)
        follows_action |= earlier->is_scripted;
    return follows_action && !edit->is_scripted && edit->step > 0 &&
           edit_keyword(edit).type != KEYWORD_LET;
}

/* Appends the text, with a `do` line for each such edit at the end of its step. */
static void write_in_steps(const EditList *edits, const Script *script, const char *text,
                           Buffer *out)
{
    uint32_t line = 1;
    for (size_t step = 1; step <= script->step_count; step++) {
        const Spot last = script->lesson_lines.items[script_step(script, step).end - 1]->spot;
        for (; *text && (line <= last.line || last.in_override); line++) {
            buffer_add_bytes(out, text, strcspn(text, "\n") + 1);
            text += strcspn(text, "\n") + 1;
        }
        for (const Edit *edit = edits->items; edit != ARRAY_END(*edits); edit++) {
            const double time = edit->is_from_start ? script->start.settings.time : edit->time;
            if (edit->step == step && is_in_step(edits, edit))
                buffer_printf(out, "do go to %s\ndo %s\n", number_exact(time).text,
                              edit->statement.text);
        }
    }
    buffer_add(out, text);
}

bool timeline_write(Timeline *timeline, EditChoice choice, Buffer *out, Report *report)
{
    const EditList *edits = &timeline->edits;
    Original *original = &timeline->original;
    Buffer overrides = {0};
    Buffer text = {0};
    Model model;
    const char *source = original_text(original, &overrides);
    if (!source)
        return refuse_for_memory(report);
    for (int is_timed = 0; is_timed < 2; is_timed++) {
        for (const Edit *edit = edits->items; edit != ARRAY_END(*edits); edit++) {
            if (edit->is_from_start == is_timed || (edit->is_scripted && choice != WRITE_ALL) ||
                (choice == WRITE_IN_STEPS && is_in_step(edits, edit)))
                continue;
            if (is_timed)
                script_write_time(timeline->script, find_change(timeline->script, edit->serial),
                                  &overrides);
            buffer_printf(&overrides, "%s\n", edit->statement.text);
        }
    }
    write_in_steps(choice == WRITE_IN_STEPS ? edits : &(EditList){0}, original->script, source,
                   &text);
    if (model_load_text(text.bytes, buffer_text(&overrides), &model, report)) {
        model.script->has_returns = original->script->has_returns;
        model.script->has_mark = original->script->has_mark;
        if (model.script->text.length == 0) /* it was too large to be kept */
            buffer_add(&model.script->text, text.bytes);
        script_write(model.script, out);
    }
    model_free(&model);
    buffer_free(&text);
    buffer_free(&overrides);
    return report->errors == 0;
}
