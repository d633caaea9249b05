#include "app/history/edits.h"

#include "base/number.h"
#include "scene/files/load.h"
#include "scene/files/save.h"
#include "scene/run/live.h"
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

Line reason_in(const Report *report)
{
    return line_as_sentence(report->count > 0 ? report_headline(report)->text : "");
}

bool refuse_for_memory(Report *report)
{
    return report_error(report, (Spot){0}, "there is not enough memory for that");
}

static bool has_timed(const EditList *edits, size_t serial)
{
    for (size_t i = edits->count; i-- > 0;)
        if (edits->items[i].serial == serial)
            return !edits->items[i].is_from_start;
    return false;
}

/* Its index, or SIZE_MAX. */
static size_t find_change(const Script *script, size_t serial)
{
    for (size_t i = script->changes.count; i-- > 0;)
        if (script->changes.items[i].serial == serial)
            return i;
    return SIZE_MAX;
}

/* Removes the changes that came from any other edits. */
static void keep_timed(const EditList *edits, Script *script)
{
    size_t kept = 0;
    for (const Change *change = script->changes.items; change != ARRAY_END(script->changes);
         change++)
        if (change->serial == 0 || has_timed(edits, change->serial))
            script->changes.items[kept++] = *change;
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

bool edits_set_timed(const EditList *edits, Script *script, Report *report)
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

/* The starting state, without the timed edits, stands in for a text that was not kept. */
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

bool scene_has_named(const Scene *scene, const Statement *statement)
{
    for (size_t i = 0; i < statement->mentions.count; i++)
        if (names_locate(scene, statement->mentions.items[i].object).count == 0)
            return false;
    return true;
}

/* A fill would make room for anything new, so it is left out. False if a link needs its balls. */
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

/* The loader's errors speak of lines, and it lets things overlap in a saved pile. So the statement
 * is first tried as a change at the start. */
bool edit_fits_start(Script *script, const Statement *statement, Report *report)
{
    const Keyword keyword = statement->keyword;
    bool may_overlap = keyword.type == KEYWORD_OBJECT && keyword.object != OBJECT_FILL &&
                       OBJECTS[keyword.object].family < FAMILY_FIELD;
    for (size_t i = 0; i < statement->values.count && keyword.type == KEYWORD_CHANGE; i++)
        may_overlap |= statement->values.items[i].option->may_overlap;
    Model start = {0};
    const bool fits = !may_overlap || statement->timing != KEYWORD_UNKNOWN ||
                      !start_without_fills(script, &start) ||
                      !scene_has_named(&start.scene, statement) ||
                      live_apply(&start, statement, &start, report);
    model_free(&start);
    return fits;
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
             !edits_set_timed(edits, model->script, report))
        model_free(model);
    buffer_free(&overrides);
    return model->world != NULL;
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

bool edits_write(const EditList *edits, Original *original, const Script *edited, EditChoice choice,
                 Buffer *out, Report *report)
{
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
                script_write_time(edited, find_change(edited, edit->serial), &overrides);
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
