#include "app/history/edits.h"

#include "base/number.h"
#include "scene/files/load.h"
#include "scene/files/merge.h"
#include "scene/files/write.h"
#include "scene/run/catalogue.h"

/* A timed edit is a change with no line. Their text comes after that of all the others. */
static void remove_timed(Script *script)
{
    size_t kept = 0;
    for (size_t i = 0; i < script->changes.count; i++) {
        const Change change = script->changes.items[i];
        if (change.line != 0)
            script->changes.items[kept++] = change;
        else if (change.line_start < script->lines.length)
            script->lines.length = change.line_start;
    }
    script->changes.count = kept;
}

bool edits_set_timed(const EditList *edits, Script *script, Report *report)
{
    remove_timed(script);
    for (size_t i = 0; i < edits->count; i++) {
        Cursor cursor = cursor_on(edits->items[i].statement.text, NULL, report);
        cursor.spot.line = 0;
        if (!edits->items[i].is_from_start &&
            script_add_change(script, edits->items[i].time, &cursor) == SIZE_MAX)
            report_out_of_memory(report);
    }
    if (script->changes.count > SCRIPT_MOST_CHANGES)
        report_error(report, (Spot){0}, "this passes the limit of %d changes in a scene",
                     SCRIPT_MOST_CHANGES);
    return report->errors == 0 && catalogue_make(script, report);
}

/* Its starting state, without the timed edits, stands in for a text that was not kept. */
static bool write_start(Script *script, Buffer *text)
{
    Script plain = *script;
    Model start = {0};
    bool is_written = ARRAY_UNSHARE(plain.changes);
    remove_timed(&plain);
    is_written =
        is_written && model_start(&plain, &start) && scene_write_state(&start, text) == CAROM_OK;
    model_free(&start);
    ARRAY_FREE(plain.changes);
    return is_written;
}

const char *edits_source(const EditList *edits, Original *original, Buffer *overrides)
{
    Script *script = original->script;
    if (script->text.length > 0 && script->overrides.length > 1)
        buffer_add(overrides, buffer_text(&script->overrides));
    for (size_t i = 0; i < edits->count; i++)
        if (edits->items[i].is_from_start)
            buffer_printf(overrides, "%s\n", edits->items[i].statement.text);
    if (script->text.length == 0 && original->text.length == 0 &&
        !write_start(script, &original->text))
        buffer_free(&original->text);
    const Buffer *text = script->text.length > 0 ? &script->text : &original->text;
    return text->length > 0 && !overrides->failed ? text->bytes : NULL;
}

bool edits_load(const EditList *edits, Original *original, Model *model, Report *report)
{
    Buffer overrides = {0};
    const char *text = edits_source(edits, original, &overrides);
    *model = (Model){0};
    if (!text)
        report_out_of_memory(report);
    else if (model_load_text(text, buffer_text(&overrides), model, report) &&
             !edits_set_timed(edits, model->script, report))
        model_free(model);
    buffer_free(&overrides);
    return model->world != NULL;
}

bool edits_write(const EditList *edits, Original *original, const Script *edited, Buffer *out)
{
    Buffer overrides = {0};
    const char *text = edits_source(edits, original, &overrides);
    int format = edited->format;
    for (const Edit *edit = edits->items; edit != ARRAY_END(*edits); edit++) {
        if (!edit->is_from_start)
            buffer_printf(&overrides, "at %s %s\n", number_exact(edit->time).text,
                          edit->statement.text);
        format = edit->is_from_start ? format
                                     : (int)greater(greater(format, 2), edited->format_of_changes);
    }
    if (text)
        merge_overrides(text, buffer_text(&overrides), format, out);
    const bool is_written = text && !overrides.failed && !out->failed;
    buffer_free(&overrides);
    return is_written;
}
