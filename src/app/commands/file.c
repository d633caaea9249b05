#include "app/commands/file.h"

#include "app/commands/lesson.h"
#include "app/commands/saved_text.h"
#include "app/state/prompt.h"
#include "base/number.h"
#include "lessons/lessons.h"
#include "scene/files/load.h"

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
    const bool is_saved = !text->failed && app->setup.storage->save(app->prompt.text, text, &why);
    if (is_saved)
        app_say(app, line_of("Saved as %s.", app->prompt.text));
    else
        refuse_to_save(app, text->failed ? carom_status_text(CAROM_NO_MEMORY) : buffer_text(&why));
    buffer_free(&why);
    return is_saved;
}

void filing_unless_overwriting(App *app, void (*save)(App *app))
{
    if (app->setup.storage->exists(app->prompt.text))
        confirm_open(app, line_of("Overwrite %s?", app->prompt.text), save);
    else
        save(app);
}

static void save_scene(App *app)
{
    const char *path = app->prompt.text;
    SavedText saved = saved_text(app, app->prompt.is_switched);
    if (saved.fault.text[0]) {
        refuse_to_save(app, saved.fault.text);
    } else if (filing_write(app, &saved.text)) {
        app->saved_edit = timeline_last_serial(&app->player.timeline);
        if (!app->file.text[0] && !app->lesson && !app->setup.watches)
            app->source = app->file = line_of("%s", path);
        if (saved.dropped > 0)
            app_say(app, line_of("Saved as %s. The lesson's actions that no longer fit your edits "
                                 "have become comments.",
                                 path));
    }
    buffer_free(&saved.text);
}

static bool answer_path(App *app, const char *path)
{
    filing_unless_overwriting(app, save_scene);
    return true;
}

/* The file itself only if it is a plain scene at its start: a moment would replace that start, and
 * has no steps or parameters. */
static Line suggested_path(const App *app)
{
    static const char ENDING[] = ".scene";
    const double now = carom_world_time(app_world(app));
    const Script *script = app->player.timeline.script;
    const bool is_plain = script->step_count + script->start.parameters.count == 0;
    const bool is_file = app->source.text[0] && (!app->lesson || app->lesson->path);
    const bool is_at_start = app->is_building || (now == timeline_start(&app->player.timeline) &&
                                                  (is_plain || !is_file));
    if (is_at_start && is_file && !app_scene(app)->from_particles)
        return app->source;
    Line stem = app->source.text[0] ? app->source : (Line){"saved"};
    char *ending = strrchr(stem.text, '.');
    if (ending && strcmp(ending, ENDING) == 0)
        *ending = '\0';
    return is_at_start ? line_of("%s%s", stem.text, ENDING)
                       : line_of("%s-%ss%s", stem.text, number_brief(now, 4).text, ENDING);
}

void filing_ask_path(App *app, int argument)
{
    if (!app->setup.storage) {
        app_say(app, line_of("A kiosk saves no files."));
        return;
    }
    prompt_open(app, "Save as", suggested_path(app), answer_path);
    static const Alternatives CONTENTS = {
        {"This saves this moment. Tab: the whole demonstration.",
         "This saves the whole demonstration, with its text and your edits. Tab: this moment."}};
    app->prompt.alternatives = &CONTENTS;
    app->prompt.is_switched = app->is_building;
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
