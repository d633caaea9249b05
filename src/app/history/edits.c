#include "app/history/edits.h"

#include "base/number.h"
#include "scene/files/load.h"
#include "scene/files/moment.h"
#include "scene/files/read_script.h"
#include "scene/files/write.h"
#include "scene/statements/read.h"

#include <string.h>

static bool has_timed(const EditList *edits, size_t serial)
{
    for (size_t i = edits->count; i-- > 0;)
        if (edits->items[i].serial == serial)
            return !edits->items[i].is_from_start;
    return false;
}

/* Its index, or the count of changes. */
static size_t find_change(const Script *script, size_t serial)
{
    size_t index = script->changes.count;
    for (size_t i = index; i-- > 0 && index == script->changes.count;)
        index = script->changes.items[i].serial == serial ? i : index;
    return index;
}

static void keep_timed(const EditList *edits, Script *script)
{
    size_t kept = 0;
    for (size_t i = 0; i < script->changes.count; i++)
        if (script->changes.items[i].serial == 0 ||
            has_timed(edits, script->changes.items[i].serial))
            script->changes.items[kept++] = script->changes.items[i];
    script->changes.count = kept;
}

static void add_timed(const Edit *edit, Script *script, Report *report)
{
    Statement statement = {.point_count = 0};
    if (statement_read_typed(edit->statement.text, &script->start, &statement, report)) {
        const Value *name = statement_option(&statement, "name");
        if (name)
            symbols_declare(&script->symbols, name->text, statement.keyword.object);
        script_add_change(
            script, (Change){script_keep(script, &statement), edit->time, true, edit->serial});
    }
    statement_free(&statement);
}

bool edits_set_timed(const EditList *edits, Script *script, Report *report)
{
    keep_timed(edits, script);
    for (const Edit *edit = edits->items; edit != ARRAY_END(*edits) && report->errors == 0; edit++)
        if (!edit->is_from_start && find_change(script, edit->serial) == script->changes.count)
            add_timed(edit, script, report);
    if (script->changes.count > SCRIPT_MOST_CHANGES)
        report_error(report, (Spot){0}, "this passes the limit of %d changes in a scene",
                     SCRIPT_MOST_CHANGES);
    return report->errors == 0 && script_try_changes(script, report);
}

/* Its starting state, without the timed edits, stands in for a text that was not kept. */
static bool write_start(Script *script, Buffer *text)
{
    Script plain = *script;
    Model start = {0};
    ARRAY_UNSHARE(plain.changes);
    keep_timed(&(EditList){0}, &plain);
    const bool is_written =
        model_start(&plain, &start) && scene_write_state(&start, text) == CAROM_OK;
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
    return text->length > 0 ? text->bytes : NULL;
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

static bool is_in_step(const EditList *edits, const Edit *edit)
{
    Cursor cursor = cursor_on(edit->statement.text, NULL, NULL);
    const Keyword keyword = keyword_read(&cursor);
    bool follows_action = false;
    for (const Edit *earlier = edits->items; earlier != edit; earlier++)
        follows_action |= earlier->is_scripted;
    return follows_action && !edit->is_scripted && edit->step > 0 && keyword.type != KEYWORD_LET;
}

/* Appends the text, with a `do` line for each such edit at the end of its step. */
static void write_in_steps(const EditList *edits, const Script *script, const char *text,
                           Buffer *out)
{
    uint32_t line = 1;
    for (size_t step = 1; step <= script->step_count; step++) {
        const Spot last = script->cues.items[script_step(script, step).end - 1]->spot;
        for (; *text && (line <= last.line || last.in_override); line++) {
            buffer_add_bytes(out, text, strcspn(text, "\n") + 1);
            text += strcspn(text, "\n") + 1;
        }
        for (const Edit *edit = edits->items; edit != ARRAY_END(*edits); edit++)
            if (edit->step == step && is_in_step(edits, edit))
                buffer_printf(
                    out, "do go to %s\ndo %s\n",
                    number_exact(edit->is_from_start ? script->start.settings.time : edit->time)
                        .text,
                    edit->statement.text);
    }
    buffer_add(out, text);
}

bool edits_write(const EditList *edits, Original *original, const Script *edited, EditChoice choice,
                 Buffer *out, Report *report)
{
    Buffer overrides = {0};
    Buffer text = {0};
    Model model = {0};
    const char *source = edits_source(&(EditList){0}, original, &overrides);
    for (int pass = 0; pass < 2; pass++) {
        for (const Edit *edit = edits->items; edit != ARRAY_END(*edits); edit++) {
            if (edit->is_from_start == pass || (edit->is_scripted && choice != WRITE_ALL) ||
                (choice == WRITE_IN_STEPS && is_in_step(edits, edit)))
                continue;
            if (!edit->is_from_start)
                script_write_time(edited, find_change(edited, edit->serial), &overrides);
            buffer_printf(&overrides, "%s\n", edit->statement.text);
        }
    }
    if (source)
        write_in_steps(choice == WRITE_IN_STEPS ? edits : &(EditList){0}, original->script, source,
                       &text);
    if (!source) {
        report_out_of_memory(report);
    } else if (model_load_text(text.bytes, buffer_text(&overrides), &model, report)) {
        model.script->has_returns = original->script->has_returns;
        model.script->has_mark = original->script->has_mark;
        if (model.script->text.length == 0) { /* it was too large to be kept */
            model.script->text = text;
            text = (Buffer){0};
        }
        script_write(model.script, out);
    }
    model_free(&model);
    buffer_free(&text);
    buffer_free(&overrides);
    return report->errors == 0;
}
