#include "app/saving.h"

#include "app/state.h"
#include "lessons/lessons.h"
#include "scene/load.h"
#include "scene/write.h"

#include <string.h>

/* In a kiosk nothing can be saved, so there is no point in asking. */
static void after_asking(App *app, const char *deed, void (*act)(App *app))
{
    if (app->has_unsaved_edits && app->setup.storage)
        question_open(app, line_of("You have unsaved edits. %s anyway?", deed), act);
    else
        act(app);
}

static void quit(App *app)
{
    app->has_quit = true;
}

void saving_quit(App *app, int argument)
{
    after_asking(app, "Quit", quit);
}

static void save(App *app)
{
    const char *path = app->prompt.text;
    Buffer text = {0};
    Buffer why = {0};
    const CaromStatus status = scene_write_state(app_scene(app), app_world(app), &text);
    if (status == CAROM_OK && app->setup.storage->save(path, &text, &why)) {
        app->has_unsaved_edits = false;
        app_say(app, line_of("Saved as %s.", path));
    } else {
        app_say(app,
                line_of("Not saved: %s (%s).",
                        status == CAROM_OK ? buffer_text(&why) : carom_status_text(status), path));
    }
    buffer_free(&text);
    buffer_free(&why);
}

static bool answer_path(App *app, const char *path)
{
    if (app->setup.storage->exists(path))
        question_open(app, line_of("Overwrite %s?", path), save);
    else
        save(app);
    return true;
}

void saving_ask_path(App *app, int argument)
{
    if (!app->setup.storage) {
        app_say(app, line_of("A kiosk saves no files."));
        return;
    }
    /* Never suggest replacing a particle file with a file of another format. */
    const char *name = app->source.text[0] ? app->source.text : "saved";
    const bool is_scene_file =
        app->source.text[0] && !app->source_is_lesson && !app_scene(app)->from_particles;
    prompt_open(app, "Save as", line_of("%s%s", name, is_scene_file ? "" : ".scene"), answer_path);
}

/* The old scene stays unless the new one is sound. */
static bool open_bytes(App *app, Buffer *bytes, const char *overrides)
{
    Model model;
    Report report = {.count = 0};
    if (!model_load(bytes, overrides, &model, &report)) {
        const Finding *error = report_headline(&report);
        app_say(app, line_of("Kept the old scene. Line %u, column %u: %s", error->line,
                             error->column, error->text));
        return false;
    }
    if (!app_open(app, &model)) {
        app_say(app, line_of("Kept the old scene: %s.", carom_status_text(CAROM_NO_MEMORY)));
        return false;
    }
    app->player.paused = true;
    app_say(app, line_of("%s", report.count > 0 ? report_headline(&report)->text : ""));
    return true;
}

static void reload(App *app)
{
    Buffer bytes = {0};
    Buffer why = {0};
    const bool is_first = app->setup.source && strcmp(app->source.text, app->setup.source) == 0;
    if (app->source_is_lesson)
        buffer_add(&bytes, lesson_find(app->source.text)->text);
    if (!app->source_is_lesson && !app->setup.storage->read(app->setup.source, &bytes, &why))
        app_say(app, line_of("Kept the old scene. %s", buffer_text(&why)));
    else if (open_bytes(app, &bytes, is_first ? app->setup.overrides : "") && !app->message.text[0])
        app_say(app, line_of("Opened %s again.", app->source.text));
    buffer_free(&bytes);
    buffer_free(&why);
}

void saving_reload(App *app, int argument)
{
    if (!app->source.text[0])
        app_say(app, line_of("This scene came from standard input, so there is no file to open."));
    else if (!app->source_is_lesson && !app->setup.storage)
        app_say(app, line_of("A kiosk reads no files."));
    else
        after_asking(app, "Open it again", reload);
}

static void open_lesson(App *app)
{
    const Lesson *lesson = &LESSONS[app->menu_position];
    Buffer bytes = {0};
    buffer_add(&bytes, lesson->text);
    if (open_bytes(app, &bytes, "")) {
        app->source = line_of("%s", lesson->name);
        app->source_is_lesson = true;
    }
}

void saving_open_lesson(App *app, int argument)
{
    app->menu_position = (size_t)argument;
    after_asking(app, "Open the lesson", open_lesson);
}
