#include "cli/play.h"

#include "app/commands/solve.h"
#include "cli/files.h"
#include "cli/output.h"
#include "cli/recovery.h"
#include "cli/sharing.h"
#include "scene/run/changes.h"
#include "term/clock.h"
#include "term/loop.h"

#include <signal.h>
#include <stdio.h>

enum { KIOSK_BALLS = 5000 };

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
        .starts_lesson = options->command == COMMAND_PLAY && !options->plays_at_once,
        .has_mouse = options->terminal.mouse,
        .has_clicker = options->given[FLAG_CLICKER],
        .sends_answers = watches && options->answers,
        .first_poll = options->share && options->answers ? (uint64_t)(1e6 * clock_calendar()) : 0,
    };
    App *app = app_create(model, &setup);
    need_memory(app != NULL);
    if (options->fit_result.text[0])
        solving_show_fit(app, options->fit_result);
    return app;
}

bool screens_advance(App *app, Runner *runner, double time)
{
    app_run_to(app, time);
    for (bool more = true; more;) {
        more = app_work(app);
        if (!runner_watch(runner, app_model(app)))
            return false;
    }
    Report report = {.count = 0};
    if (app_model(app)->scene.formulas.count + app_model(app)->watches.count > 0 ||
        model_next_change(app_model(app)) <= time)
        model_explain(app_model(app), &report);
    if (report.errors == 0 && model_time(app_model(app)) == time)
        return true;
    runner_end(runner);
    runner_explain(runner, app_model(app));
    return false;
}

bool screens_go_to_step(App *app, const Options *options)
{
    Report report = {.count = 0};
    const size_t steps = app_progress(app, NULL).step_count;
    if (options->step > (double)steps) {
        fail(steps > 0 ? "there is no step %.0f, since the last is step %zu"
                       : "there is no step %.0f, since this scene has no steps",
             options->step, steps);
        return false;
    }
    app_go_to_step(app, (size_t)options->step, SIZE_MAX, &report);
    return output_report(&report, files_shown_name(options->scene)) == EXIT_DONE;
}

enum { KIOSK_MIB = 128, BYTES_FOR_A_BALL = 1500 };

static bool limit_memory(const Model *model, const Options *options)
{
    return memory_limit((KIOSK_MIB + options->history_mib) * (1 << 20) +
                        BYTES_FOR_A_BALL * (double)model->scene.ball_count);
}

/* The files that are kept up beside the app. */
typedef struct {
    Sharing sharing;
    Recovery recovery;
} SessionFiles;

/* A class hears nothing until the teacher has said whether to go on where they were. A ballot is
 * kept safe before its receipt goes out. */
static bool keep_files(void *context, App *app)
{
    SessionFiles *files = context;
    bool has_changed = recovery_poll(&files->recovery, app);
    if (!recovery_is_settled(&files->recovery))
        return has_changed;
    has_changed |= sharing_receive(&files->sharing, app);
    recovery_keep(&files->recovery, app);
    return sharing_send(&files->sharing, app) || has_changed;
}

ExitStatus play_in_terminal(Model *model, const Options *options, const Report *report)
{
    App *app = screens_create_app(model, options);
    if (options->given[FLAG_STEP] && !screens_go_to_step(app, options)) {
        app_destroy(app);
        return EXIT_FAILED;
    }
    if (report->count > 0)
        app_warn(app, report->findings[0].line, report->findings[0].text);
    SessionFiles files;
    recovery_begin(&files.recovery, app);
    if (!sharing_begin(&files.sharing, options, app, !recovery_is_settled(&files.recovery))) {
        sharing_end(&files.sharing, app, false);
        recovery_end(&files.recovery, app);
        app_destroy(app);
        return EXIT_FAILED;
    }
    if (options->terminal.kiosk && !limit_memory(app_model(app), options))
        app_tell(app, line_of("Warning: this system would not limit the kiosk's memory."));
    const PollHook hook = {
        keep_files, &files,
        lesser(sharing_period(&files.sharing), recovery_period(&files.recovery))};
    const Ending ending = loop_run(app, &options->terminal, &hook);
    /* A teacher who is cut off may be back, so the class is left to find them silent. */
    sharing_end(&files.sharing, app,
                recovery_is_settled(&files.recovery) && ending.fatal_signal != SIGHUP);
    recovery_end(&files.recovery, app);
    app_destroy(app);
    if (files.recovery.was_taken_over)
        fputs("This work has gone on in another terminal.\n", stderr);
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
