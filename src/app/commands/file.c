#include "app/commands/file.h"

#include "app/commands/lesson.h"
#include "app/commands/saved_text.h"
#include "app/commands/solve.h"
#include "app/state/prompt.h"
#include "base/hash.h"
#include "base/number.h"
#include "lessons/lessons.h"
#include "scene/files/load.h"
#include "scene/text/decode.h"

#include <string.h>

/* In a kiosk nothing can be saved, so there is no point in asking. */
static void after_asking(App *app, const char *question, void (*act)(App *app))
{
    if (app_has_unsaved_edits(app) && app->setup.storage)
        confirm_open(app, line_of("You have unsaved edits. %s", question), act);
    else
        act(app);
}

static void quit(App *app)
{
    app->has_quit = true;
}

void filing_quit(App *app, int argument)
{
    if (app->polls.is_unsaved)
        confirm_open(app,
                     line_of(app_has_unsaved_edits(app)
                                 ? "You have unsaved edits, and answers that $ saves. Quit anyway?"
                                 : "The class has unsaved answers, which $ saves. Quit anyway?"),
                     quit);
    else
        after_asking(app, "Quit anyway?", quit);
}

static void refuse_to_save(App *app, const char *why)
{
    app_say(app, line_of("%s was not saved: %s.", app->prompt.text, why));
    app->mode = UI_PROMPT; /* to try another name */
}

bool filing_write(App *app, const Buffer *text)
{
    Buffer why = {0};
    const bool is_saved = app->setup.storage->save(app->prompt.text, text, &why);
    if (is_saved)
        app_say(app, line_of("Saved as %s.", app->prompt.text));
    else
        refuse_to_save(app, buffer_text(&why));
    buffer_free(&why);
    return is_saved;
}

static bool saves_whole(const App *app)
{
    return !app->prompt.is_switched;
}

static uint64_t hash_of(const Buffer *text)
{
    return hash_bytes(buffer_text(text), text->length);
}

/* The file that the scene came from, or was last saved in whole; or an empty path. */
static const char *own_file(const App *app)
{
    return app->lesson && app->lesson->path ? app->lesson->path
                                            : (app->lesson ? "" : app->file.text);
}

static bool shares_folder(const char *path, const char *other)
{
    const size_t length = strrchr(path, '/') ? (size_t)(strrchr(path, '/') + 1 - path) : 0;
    return strncmp(path, other, length) == 0 && !strchr(other + length, '/');
}

static void save_scene(App *app)
{
    const char *path = app->prompt.text;
    SavedText saved = saved_text(app, saves_whole(app));
    if (!shares_folder(path, own_file(app))) /* where a table's path would lead nowhere */
        solving_carry_rows(app, &saved.text);
    if (saved.fault.text[0]) {
        refuse_to_save(app, saved.fault.text);
    } else if (filing_write(app, &saved.text)) {
        app->saved_edit = timeline_last_serial(&app->player.timeline);
        if (!app->file.text[0] && !app->lesson && !app->setup.watches)
            app->source = app->file = line_of("%s", path);
        app->saved_hash = strcmp(path, own_file(app)) == 0 ? hash_of(&saved.text) : app->saved_hash;
    }
    buffer_free(&saved.text);
}

static bool has_steps(const Buffer *text)
{
    Cursor cursor = cursor_on(buffer_text(text), NULL, NULL);
    bool has = false;
    do
        has = cursor_accept_word(&cursor, KEYWORD_NAMES[KEYWORD_STEP]);
    while (!has && cursor_next_line(&cursor));
    return has;
}

/* What would be lost in overwriting a file, as a format for its path. */
static const char *question_about(const App *app, const char *path)
{
    const Buffer *opened = &app->player.timeline.original.script->text;
    const char *question = "Overwrite %s?";
    Buffer bytes = {0};
    Buffer text = {0};
    Buffer why = {0};
    if (app->setup.storage->read(path, &bytes, &why) &&
        decode_text(&bytes, &text) != DECODE_BINARY) {
        const bool is_own = strcmp(path, own_file(app)) == 0;
        if (is_own && (app->saved_hash ? hash_of(&bytes) != app->saved_hash
                                       : opened->length > 0 && hash_of(&text) != hash_of(opened)))
            question = "%s has been changed by another program. Overwrite those changes?";
        else if (has_steps(&text) &&
                 !(saves_whole(app) && app->player.timeline.script->step_count > 0))
            question = "%s has the steps of a lesson, which would be lost. Overwrite it?";
    }
    buffer_free(&bytes);
    buffer_free(&text);
    buffer_free(&why);
    return question;
}

static void save_unless_overwriting(App *app)
{
    const char *path = app->prompt.text;
    if (app->setup.storage->exists(path))
        confirm_open(app, line_of(question_about(app, path), path), save_scene);
    else
        save_scene(app);
}

static bool answer_path(App *app, const char *path)
{
    SavedText saved = saves_whole(app) && app->player.timeline.script->step_count > 0
                          ? saved_text(app, true)
                          : (SavedText){.dropped = 0};
    if (saved.dropped > 0 && !saved.fault.text[0])
        confirm_open(
            app,
            line_of("The steps' actions that no longer fit your edits will become comments. Save?"),
            save_unless_overwriting);
    else
        save_unless_overwriting(app);
    buffer_free(&saved.text);
    return true;
}

/* A moment is not offered the scene's own file, whose start it would replace. */
static Line suggested_path(const App *app, bool is_whole)
{
    static const char ENDING[] = ".scene";
    if (is_whole && *own_file(app) && !app->player.timeline.original.script->start.from_particles)
        return line_of("%s", own_file(app));
    Line stem = app->source.text[0] ? app->source : (Line){"saved"};
    char *ending = strrchr(stem.text, '.');
    if (ending && strcmp(ending, ENDING) == 0)
        *ending = '\0';
    return is_whole ? line_of("%s%s", stem.text, ENDING)
                    : line_of("%s-%ss%s", stem.text,
                              number_brief(carom_world_time(app_world(app)), 4).text, ENDING);
}

void filing_ask_path(App *app, int argument)
{
    if (!app->setup.storage) {
        app_say(app, line_of("A kiosk saves no files."));
        return;
    }
    prompt_open(app, "Save as", suggested_path(app, true), answer_path);
    app->prompt.other_suggestion = suggested_path(app, false);
    static const Alternatives CONTENTS = {
        {"This saves the whole scene, with its steps and your edits. Tab: this moment alone.",
         "This saves this moment alone, with no steps. Tab: the whole scene."}};
    app->prompt.alternatives = &CONTENTS;
}

/* The old scene stays unless the new one is sound. */
static bool open_bytes(App *app, Buffer *bytes, const char *overrides)
{
    Model model;
    Report report = {.count = 0};
    const bool is_loaded = model_load(bytes, overrides, &model, &report);
    if (is_loaded && !app->check(&model, &report))
        model_free(&model);
    if (!is_loaded || report.errors > 0) {
        const Finding *error = report_headline(&report);
        app_say(app, line_of(report.errors > 1 ? "The old scene was kept. Line %u, column %u: %s "
                                                 "To see the other errors, run carom check."
                                               : "The old scene was kept. Line %u, column %u: %s",
                             error->line, error->column, line_as_sentence(error->text).text));
        return false;
    }
    if (!app_open(app, &model)) {
        app_say(app, line_of(NO_MEMORY " The old scene was kept."));
        return false;
    }
    app->player.paused = true;
    app->saved_hash = 0;
    steps_begin(app);
    app_say(app, line_as_sentence(report.count > 0 ? report_headline(&report)->text : ""));
    return true;
}

/* A lesson from a folder is read afresh, except in a kiosk. */
static bool read_lesson(const App *app, const Lesson *lesson, Buffer *bytes, Buffer *why)
{
    if (lesson->path && app->setup.storage)
        return app->setup.storage->read(lesson->path, bytes, why);
    buffer_add(bytes, lesson->text);
    return true;
}

static void reload(App *app)
{
    Buffer bytes = {0};
    Buffer why = {0};
    const bool is_first = app->setup.source && strcmp(app->source.text, app->setup.source) == 0;
    if (!(app->lesson ? read_lesson(app, app->lesson, &bytes, &why)
                      : app->setup.storage->read(app->file.text, &bytes, &why)))
        app_say(app, line_of("The old scene was kept, since the file cannot be read (%s).",
                             buffer_text(&why)));
    else if (open_bytes(app, &bytes, is_first ? app->setup.overrides : "") && !app->message.text[0])
        app_say(app, line_of("Opened %s again.", app->source.text));
    buffer_free(&bytes);
    buffer_free(&why);
}

void filing_reload(App *app, int argument)
{
    if (!app->lesson && !app->file.text[0])
        app_say(app, line_of("This scene has no file to open. S saves it as one."));
    else if (!app->lesson && !app->setup.storage)
        app_say(app, line_of("A kiosk reads no files."));
    else
        after_asking(app, "Open it again anyway?", reload);
}

static void open_lesson(App *app)
{
    const Lesson *lesson = app_lesson(app, app->lesson_cursor);
    const size_t opened = app->scenes_opened;
    Buffer bytes = {0};
    Buffer why = {0};
    if (!read_lesson(app, lesson, &bytes, &why)) {
        app_say(app, line_of("The old scene was kept, since the file cannot be read (%s).",
                             buffer_text(&why)));
    } else if (open_bytes(app, &bytes, "")) {
        app->source = line_of("%s", lesson->path ? lesson->path : lesson->name);
        app->lesson = lesson;
    }
    if (app->scenes_opened == opened)
        app->mode = UI_LESSONS;
    buffer_free(&bytes);
    buffer_free(&why);
}

static void new_scene(App *app)
{
    Buffer bytes = {0};
    buffer_add(&bytes, "title A new scene\ngravity (0, -9.8)\nview (-8, -4.5) (8, 4.5)\n");
    if (!open_bytes(app, &bytes, ""))
        return;
    app->source = app->file = (Line){""};
    app->lesson = NULL;
    app->is_building = true;
}

void filing_new_scene(App *app, int argument)
{
    after_asking(app, "Start a new scene anyway?", new_scene);
}

void filing_list_lessons(App *app, int argument)
{
    app->lesson_cursor = 0;
    for (size_t i = 0; i < app_lesson_count(app); i++)
        app->lesson_cursor = app_lesson(app, i) == app->lesson ? i : app->lesson_cursor;
    app->mode = UI_LESSONS;
}

void filing_open_lesson(App *app, int argument)
{
    after_asking(app, "Open the lesson anyway?", open_lesson);
}
