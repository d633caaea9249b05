#include "cli/screens.h"

#include "app/commands/solve.h"
#include "cli/files.h"
#include "cli/output.h"
#include "scene/run/changes.h"
#include "term/clock.h"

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
    if (app && options->fit_result.text[0])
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
