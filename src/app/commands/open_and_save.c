/* Saving, opening and quitting, none of which may lose an edit unasked. */
#include "app/commands/actions.h"
#include "base/hash.h"
#include "scene/files/load.h"
#include "scene/files/save.h"
#include "scene/statements/read.h"
#include "scene/text/decode.h"

const char *scene_file(const App *app)
{
    if (app->lesson)
        return app->lesson->path ? app->lesson->path : "";
    return app->setup.watches ? "" : app->source.text;
}

static uint64_t hash_of(const Buffer *text)
{
    return hash_bytes(buffer_text(text), text->length);
}

/* Gives a file's text and the hash of its bytes. False if it cannot be read, or is no text. */
static bool read_text(const App *app, const char *path, Buffer *text, uint64_t *hash)
{
    Buffer bytes = {0};
    Buffer why = {0};
    const bool is_read =
        app->setup.storage->read(path, &bytes, &why) && decode_text(&bytes, text) != DECODE_BINARY;
    *hash = hash_of(&bytes);
    buffer_free(&bytes);
    buffer_free(&why);
    return is_read;
}

/* Saves at the path in the prompt. On failure the prompt stays open, for another name. */
static bool write_file(App *app, const Buffer *text)
{
    Buffer why = {0};
    const bool is_saved = app->setup.storage->save(app->prompt.text, text, &why);
    say(app, is_saved ? "The file was saved as %s." : "%s was not saved: %s.", app->prompt.text,
        buffer_text(&why));
    app->mode = is_saved ? app->mode : UI_PROMPT;
    buffer_free(&why);
    return is_saved;
}

static bool loads_cleanly(const Buffer *text, Report *report)
{
    Model model;
    *report = (Report){0};
    const bool is_valid =
        model_load_text(buffer_text(text), "", &model, report) && app_check(&model, report);
    model_free(&model);
    return is_valid;
}

/* Makes a comment of the line that an error is on, if that is a step's action, guess or goal. */
static bool drop_action(Buffer *text, const Finding *error)
{
    Cursor cursor = cursor_on(buffer_text(text), NULL, NULL);
    while (cursor.spot.line < error->line && cursor_next_line(&cursor))
        continue;
    const char *line = cursor.spot.at;
    const KeywordType type = keyword_read(&cursor).type;
    if (cursor.spot.line != error->line ||
        (type != KEYWORD_DO && type != KEYWORD_GUESS && type != KEYWORD_GOAL))
        return false;
    Buffer changed = {0};
    buffer_printf(&changed, "%.*s# %s", (int)(line - text->bytes), text->bytes, line);
    buffer_free(text);
    *text = changed;
    return true;
}

/* Edits go at the end of the file, unless one relies on what a step has done. */
static bool write_whole(Timeline *timeline, Buffer *text, Report *report)
{
    bool needs_step = false;
    for (const Edit *edit = timeline->edits.items; edit != ARRAY_END(timeline->edits); edit++)
        needs_step |= edit->needs_step && !edit->is_scripted;
    return (!needs_step && timeline_write(timeline, WRITE_OWN, text, &(Report){0})) ||
           timeline_write(timeline, WRITE_IN_STEPS, text, report);
}

/* Gives the text to save: the whole scene, or this moment if the prompt is switched. It is opened
 * to make sure that it will open again. `do` lines that the edits have left with nothing to act on
 * become comments, and it returns how many. */
static size_t write_scene(App *app, Buffer *text, Report *report)
{
    size_t dropped = 0;
    if (!app->prompt.is_switched)
        write_whole(&app->player.timeline, text, report);
    else if (scene_write_state(app_model(app), text) != CAROM_OK)
        refuse_for_memory(report);
    if (report->errors == 0)
        while (!loads_cleanly(text, report) && drop_action(text, report_headline(report)))
            dropped++;
    return dropped;
}

static bool shares_folder(const char *path, const char *other)
{
    const char *slash = strrchr(path, '/');
    const size_t length = slash ? (size_t)(slash + 1 - path) : 0;
    return strncmp(path, other, length) == 0 && !strchr(other + length, '/');
}

static void save_scene(App *app)
{
    const char *path = app->prompt.text;
    Buffer text = {0};
    Report report = {0};
    write_scene(app, &text, &report);
    if (!shares_folder(path, scene_file(app))) /* a table's relative path would break */
        embed_measurements(app, &text);
    if (report.errors > 0) {
        say(app, "%s was not saved, since it would not open again: %s", path,
            report_sentence(&report).text);
        app->mode = UI_PROMPT;
    } else if (write_file(app, &text)) {
        app->saved_edit = timeline_last_serial(&app->player.timeline);
        if (!app->source.text[0] && !app->setup.watches)
            app->source = line_of("%s", path);
        app->saved_hash = strcmp(path, scene_file(app)) == 0 ? hash_of(&text) : app->saved_hash;
    }
    buffer_free(&text);
}

static bool has_steps(const Buffer *text)
{
    Cursor cursor = cursor_on(buffer_text(text), NULL, NULL);
    while (!cursor_accept_word(&cursor, KEYWORD_NAMES[KEYWORD_STEP]))
        if (!cursor_next_line(&cursor))
            return false;
    return true;
}

/* Asks before it overwrites a file, and says what would be lost. */
static void save_unless_overwriting(App *app)
{
    const char *path = app->prompt.text;
    if (!app->setup.storage->exists(path)) {
        save_scene(app);
        return;
    }
    const Buffer *opened = &app_original(app)->text;
    const char *question = "Overwrite %s?";
    Buffer text = {0};
    uint64_t hash = 0;
    if (read_text(app, path, &text, &hash) && strcmp(path, scene_file(app)) == 0 &&
        (app->saved_hash ? hash != app->saved_hash
                         : opened->length > 0 && hash_of(&text) != hash_of(opened)))
        question = "%s has been changed by another program. Overwrite those changes?";
    else if (has_steps(&text) && (app->prompt.is_switched || app_script(app)->step_count == 0))
        question = "%s has the steps of a lesson, which would be lost. Overwrite it?";
    buffer_free(&text);
    confirm_open(app, line_of(question, path), save_scene);
}

static bool answer_scene_path(App *app, const char *path, Report *report)
{
    const Line question = {
        "The steps' actions that no longer fit your edits will become comments. Save?"};
    Buffer text = {0};
    if (!app->prompt.is_switched && app_script(app)->step_count > 0 &&
        write_scene(app, &text, report) > 0 && report->errors == 0)
        confirm_open(app, question, save_unless_overwriting);
    else
        save_unless_overwriting(app);
    buffer_free(&text);
    return true;
}

/* A single moment gets a new name, so that it does not replace the scene's own start. */
static Line suggested_path(const App *app, bool is_whole)
{
    static const char ENDING[] = ".scene";
    if (is_whole && *scene_file(app) && !app_original(app)->start.from_particles)
        return line_of("%s", scene_file(app));
    Line stem = app->source.text[0] ? app->source : (Line){"saved"};
    char *ending = strrchr(stem.text, '.');
    if (ending && strcmp(ending, ENDING) == 0)
        *ending = '\0';
    return is_whole ? line_of("%s%s", stem.text, ENDING)
                    : line_of("%s-%ss%s", stem.text,
                              number_brief(carom_world_time(app_world(app)), 4).text, ENDING);
}

void file_ask_save(App *app, int argument)
{
    static const char *const CONTENTS[] = {
        "This saves the whole scene, with its steps and your edits. Tab: this moment alone.",
        "This saves this moment alone, with no steps. Tab: the whole scene."};
    if (!app->setup.storage) {
        say(app, "A kiosk saves no files.");
        return;
    }
    prompt_open(app, "Save as", suggested_path(app, true).text, answer_scene_path);
    app->prompt.other_suggestion = suggested_path(app, false);
    app->prompt.alternatives = CONTENTS;
}

static void save_answers_after(App *app, const char *earlier)
{
    Buffer text = {0};
    polls_write_table(&app->polls, earlier, &text);
    if (write_file(app, &text)) {
        app->polls.is_unsaved = false;
        for (size_t i = 0; i < app->polls.count; i++)
            app->polls.items[i].was_saved = true;
        if (*earlier)
            say(app, "The answers were added to %s, which keeps its other classes.",
                app->prompt.text);
    }
    buffer_free(&text);
}

static void save_answers(App *app)
{
    save_answers_after(app, "");
}

static bool answer_table_path(App *app, const char *path, Report *report)
{
    Buffer text = {0};
    if (!app->setup.storage->exists(path))
        save_answers(app);
    else if (read_text(app, path, &text, &(uint64_t){0}) && polls_is_table(buffer_text(&text)))
        save_answers_after(app, text.bytes);
    else
        confirm_open(app, line_of("%s is not a table of answers. Overwrite it?", path),
                     save_answers);
    buffer_free(&text);
    return true;
}

void file_ask_save_answers(App *app, int argument)
{
    if (require_answers(app))
        prompt_open(app, "Save the answers as", "answers.csv", answer_table_path);
}

/* Opens the file if there is one and it may be read, and otherwise the text. The old scene stays
 * if the new one has errors. */
static bool open_scene(App *app, const char *path, const char *text, const char *overrides)
{
    Buffer bytes = {0};
    Buffer why = {0};
    Report report = {0};
    Model model = {0};
    bool is_open = false;
    if (!path || !app->setup.storage)
        buffer_add(&bytes, text);
    if (path && app->setup.storage && !app->setup.storage->read(path, &bytes, &why)) {
        say(app, "The old scene was kept, since the file cannot be read (%s).", buffer_text(&why));
    } else if (!model_load(&bytes, overrides, &model, &report) || !app_check(&model, &report)) {
        const Finding *error = report_headline(&report);
        say(app,
            report.errors > 1 ? "The old scene was kept. Line %u, column %u: %s "
                                "To see the other errors, run carom check."
                              : "The old scene was kept. Line %u, column %u: %s",
            error->line, error->column, report_sentence(&report).text);
    } else {
        app_open(app, &model);
        is_open = app->player.paused = true;
        steps_begin(app);
        app_tell(app, report_sentence(&report));
    }
    model_free(&model);
    buffer_free(&bytes);
    buffer_free(&why);
    return is_open;
}

/* In a kiosk nothing can be saved, so there is no point in asking. */
static void confirm_if_unsaved(App *app, const char *question, void (*act)(App *app))
{
    if (app_has_unsaved_edits(app) && app->setup.storage)
        confirm_open(app, line_of("%s", question), act);
    else
        act(app);
}

static void reopen(App *app)
{
    const Lesson *lesson = app->lesson;
    const bool is_first = app->setup.source && strcmp(app->source.text, app->setup.source) == 0;
    if (open_scene(app, lesson ? lesson->path : app->source.text, lesson ? lesson->text : "",
                   is_first ? app->setup.overrides : "") &&
        !app->message.text[0])
        say(app, "%s was opened again.", app->source.text);
}

void file_reopen(App *app, int argument)
{
    if (!app->lesson && !*scene_file(app))
        say(app, "This scene has no file to open. S saves it as one.");
    else if (!app->lesson && !app->setup.storage)
        say(app, "A kiosk reads no files.");
    else
        confirm_if_unsaved(app, "You have unsaved edits. Open it again anyway?", reopen);
}

static void open_lesson(App *app)
{
    const Lesson *lesson = app_lesson(app, app->cursor);
    if (open_scene(app, lesson->path, lesson->text, "")) {
        app->source = line_of("%s", lesson->path ? lesson->path : lesson->name);
        app->lesson = lesson;
    } else {
        app->mode = UI_LESSONS;
    }
}

void file_open_lesson(App *app, size_t index)
{
    app->cursor = index;
    app->mode = UI_NORMAL;
    confirm_if_unsaved(app, "You have unsaved edits. Open the lesson anyway?", open_lesson);
}

void file_list_lessons(App *app, int argument)
{
    app->cursor = 0;
    for (size_t i = 0; i < app_lesson_count(app); i++)
        app->cursor = app_lesson(app, i) == app->lesson ? i : app->cursor;
    app->mode = UI_LESSONS;
}

static void new_scene(App *app)
{
    static const char TEXT[] = "title A new scene\ngravity (0, -9.8)\nview (-8, -4.5) (8, 4.5)\n";
    if (!open_scene(app, NULL, TEXT, ""))
        return;
    app->source = (Line){""};
    app->lesson = NULL;
    app->is_building = true;
}

void file_new_scene(App *app, int argument)
{
    confirm_if_unsaved(app, "You have unsaved edits. Start a new scene anyway?", new_scene);
}

static void quit(App *app)
{
    app->has_quit = true;
}

void file_quit(App *app, int argument)
{
    const char *question = app_has_unsaved_edits(app)
                               ? "You have unsaved edits, and answers that $ saves. Quit anyway?"
                               : "The class has unsaved answers, which $ saves. Quit anyway?";
    if (app->polls.is_unsaved)
        confirm_open(app, line_of("%s", question), quit);
    else
        confirm_if_unsaved(app, "You have unsaved edits. Quit anyway?", quit);
}
