#include "cli/screens.h"

#include "cli/files.h"
#include "cli/film.h"
#include "cli/output.h"
#include "cli/runner.h"
#include "cli/sharing.h"
#include "scene/changes.h"
#include "term/abilities.h"
#include "term/loop.h"

#include <signal.h>
#include <sys/resource.h>

enum { KIOSK_BALLS = 5000, KIOSK_MIB = 128, BYTES_FOR_A_BALL = 1500 };

/* A sanitizer's own reservations would count, and are far past any such limit. */
static void limit_memory(const Model *model, const Options *options)
{
#ifndef __SANITIZE_ADDRESS__
    const double bytes = (KIOSK_MIB + options->history_mib) * (1 << 20) +
                         BYTES_FOR_A_BALL * (double)model->scene.ball_count;
    setrlimit(RLIMIT_DATA, &(struct rlimit){(rlim_t)bytes, (rlim_t)bytes});
#endif
}

App *screens_create_app(Model *model, const Options *options)
{
    const bool watches = options->command == COMMAND_WATCH;
    const Origin origin = watches ? ORIGIN_INPUT : files_origin(options->scene);
    const bool plays = watches || options->command == COMMAND_PLAY;
    const AppSetup setup = {
        .storage = options->terminal.kiosk ? NULL : &FILE_STORAGE,
        .source = origin == ORIGIN_INPUT ? NULL : options->scene,
        .source_is_lesson = origin == ORIGIN_LESSON,
        .overrides = buffer_text(&options->overrides),
        .history_bytes =
            plays ? (size_t)lesser(options->history_mib * (1 << 20), (double)(SIZE_MAX / 2)) : 0,
        .shares = options->share != NULL,
        .watches = watches,
        .most_balls = options->terminal.kiosk ? KIOSK_BALLS : 0,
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
    const bool watches = options->command == COMMAND_WATCH;
    Sharing sharing = {.path = watches ? options->scene : options->share};
    if (options->share && !sharing_begin(&sharing, app)) {
        app_destroy(app);
        return EXIT_FAILED;
    }
    if (options->terminal.kiosk)
        limit_memory(app_model(app), options);
    const Companion companion = (watches ? sharing_as_watcher : sharing_as_teacher)(&sharing);
    const Ending ending = loop_run(app, &options->terminal, sharing.path ? &companion : NULL);
    if (options->share)
        sharing_end(&sharing, app);
    buffer_free(&sharing.text);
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
