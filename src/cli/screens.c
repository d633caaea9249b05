#include "cli/screens.h"

#include "cli/files.h"
#include "cli/film.h"
#include "cli/output.h"
#include "cli/runner.h"
#include "scene/changes.h"
#include "term/abilities.h"
#include "term/loop.h"

#include <signal.h>

App *screens_create_app(Model *model, const Options *options)
{
    const Origin origin = files_origin(options->scene);
    const bool plays = options->command == COMMAND_PLAY;
    const AppSetup setup = {
        .storage = options->terminal.kiosk ? NULL : &FILE_STORAGE,
        .source = origin == ORIGIN_INPUT ? NULL : options->scene,
        .source_is_lesson = origin == ORIGIN_LESSON,
        .overrides = buffer_text(&options->overrides),
        .history_bytes =
            plays ? (size_t)lesser(options->history_mib * (1 << 20), (double)(SIZE_MAX / 2)) : 0,
        .own_lessons = options->own_lessons,
        .own_lesson_count = options->own_lesson_count,
        .paused = !plays || options->given[FLAG_PAUSED],
    };
    return app_create(model, &setup);
}

ExitStatus screens_play(Model *model, const Options *options, const Report *report)
{
    App *app = screens_create_app(model, options);
    if (!app)
        return fail("%s", carom_status_text(CAROM_NO_MEMORY));
    if (report->count > 0)
        app_warn(app, report->findings[0].line, report->findings[0].text);
    const Ending ending = loop_run(app, &options->terminal);
    app_destroy(app);
    if (ending.refusal)
        return fail("cannot play here: %s. 'carom draw' prints a picture and 'carom run' a table, "
                    "and neither needs a terminal",
                    ending.refusal);
    /* The shell should see how it ended, but a kiosk must not leave a core file. */
    if (ending.fatal_signal != 0 && !(ending.fatal_signal == SIGQUIT && options->terminal.kiosk)) {
        signal(ending.fatal_signal, SIG_DFL);
        raise(ending.fatal_signal);
    }
    return ending.fatal_signal != 0 ? EXIT_FAILED : EXIT_DONE;
}

static ExitStatus print_screen(App *app, const Options *options)
{
    const Abilities abilities = abilities_detect(&options->terminal, "", INFINITY);
    const Glyphs glyphs =
        options->terminal.glyphs_are_chosen ? options->terminal.glyphs : abilities.glyphs;
    Screen screen = {.line_drawing = abilities.line_drawing};
    Buffer text = {0};
    text.failed = !screen_reset(&screen, options->columns, options->rows);
    app_set_display(app, (Display){screen.width, screen.height, glyphs, .has_unicode = true});
    app_draw(app, &screen);
    screen_write(&screen, &text);
    screen_free(&screen);
    return output_text(&text);
}

static ExitStatus save_figure(App *app, const Options *options)
{
    Film film;
    film_begin(&film, options);
    film_add_frame(&film, app, 0);
    const ExitStatus status = film_save(&film, 0);
    film_free(&film);
    return status;
}

bool screens_advance(App *app, Runner *runner, double time)
{
    app_run_to(app, time);
    for (bool more = true; more;) {
        more = app_work(app);
        if (!runner_watch(runner, app_model(app)))
            return false;
    }
    if (model_time(app_model(app)) == time && model_next_change(app_model(app)) > time)
        return true;
    runner_end(runner);
    runner_explain(runner, app_model(app));
    return false;
}

ExitStatus screens_draw(Model *model, const Options *options)
{
    Runner runner;
    if (!runner_begin(&runner, model, options))
        return EXIT_FAILED;
    App *app = screens_create_app(model, options);
    if (!app)
        return fail("%s", carom_status_text(CAROM_NO_MEMORY));
    const bool is_there = screens_advance(app, &runner, runner.end);
    runner_end(&runner);
    const ExitStatus status =
        is_there ? (options->output ? save_figure : print_screen)(app, options) : EXIT_FAILED;
    app_destroy(app);
    return status;
}
