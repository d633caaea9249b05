#include "cli/runner.h"

#include "app/app.h"
#include "base/number.h"
#include "cli/files.h"
#include "cli/output.h"
#include "scene/data/names.h"
#include "scene/expressions/parser.h"
#include "scene/run/run.h"
#include "scene/run/search.h"
#include "term/clock.h"

/* Says why the model has stopped short, and exits. */
static void explain_stop(const Runner *runner, const Model *model)
{
    Report report = {.count = 0};
    model_explain(model, &report);
    require_no_errors(&report, files_shown_name(runner->options->scene));
    need_memory(false); /* nothing else stops it without a reason */
}

static void find_end(Runner *runner, const Model *model, const char *condition)
{
    Report report = {.count = 0};
    Condition ending;
    typed_condition(condition, &model->script->final_scene, &ending, &report);
    require_no_errors(&report, FLAGS[FLAG_WHEN].name);
    Search search;
    SearchStatus status = SEARCH_PENDING;
    need_memory(search_begin(&search, model, &ending, runner->end));
    while (status == SEARCH_PENDING) {
        runner_watch(runner, &search.model);
        status = search_work(&search, RUNNER_SLICE);
    }
    const Line miss = search_nearest_miss(&search);
    if (status == SEARCH_NEVER)
        fail(miss.text[0] ? "'%s' does not come true by t=%s. %s"
                          : "'%s' does not come true by t=%s",
             condition, number_brief(search.end, 6).text, miss.text);
    if (status == SEARCH_GAVE_UP)
        fail("gave up at t=%s, since '%s' had not come true. To look further, give a time with "
             "--until. %s",
             number_brief(model_time(&search.model), 6).text, condition, miss.text);
    if (status != SEARCH_FOUND)
        explain_stop(runner, &search.model);
    runner->end = lesser(model_time(&search.model), runner->end);
    search_free(&search);
}

Runner runner_begin(const Model *model, const Options *options)
{
    static const double MOST_FRAMES = 1e10;
    const Settings *settings = &model->scene.settings;
    const char *condition = options->given[FLAG_WHEN];
    Runner runner = {options, settings->time, options->time, .halts_told = -INFINITY};
    if (runner.end < runner.start)
        fail("the scene starts at t=%s, so it cannot be at t=%s", number_exact(runner.start).text,
             number_exact(runner.end).text);
    if (settings->integrator != CAROM_EXACT &&
        (runner.end - runner.start) / settings->dt > MOST_FRAMES)
        fail("that is past the limit of 1e10 frames; ask for an earlier time, or raise dt");
    if (isnan(runner.end))
        runner.end = condition ? INFINITY : runner.start;
    if (condition)
        find_end(&runner, model, condition);
    return runner;
}

static void warn_of_halts(Runner *runner, const Model *model)
{
    const double told = runner->halts_told;
    for (size_t i = 0; i < model->scene.walls.count; i++) {
        const SceneWall *wall = &model->scene.walls.items[i];
        const double time = wall_motion(wall, model->world).halted_at;
        if (time <= told || time == INFINITY)
            continue;
        complain("warning: %s halted at t=%s, since it left a ball no room",
                 names_called(&model->scene, &wall->label).text, number_brief(time, 6).text);
        runner->halts_told = greater(runner->halts_told, time);
    }
}

void runner_watch(Runner *runner, const Model *model)
{
    const double time = model_time(model);
    const double impacts = quantity_read(model, THE_SCENE, QUANTITY_IMPACTS);
    const double most_impacts = runner->options->number[FLAG_MAX_IMPACTS];
    const double span = greater(runner->end - runner->start, CAROM_SMALLEST);
    if (model->scene.mover_count > 0 || model->changes_made + model->responses_made > 0)
        warn_of_halts(runner, model);
    if (!runner->has_told_approximation &&
        carom_world_approximation(model->world).cause != CAROM_NOT_APPROXIMATE) {
        complain("warning: %s", model_approximation(model).text);
        runner->has_told_approximation = true;
    }
    if (impacts > most_impacts)
        fail("stopped by t=%s, past the limit of %s impacts; --max-impacts raises it",
             number_brief(time, 6).text, number_exact(most_impacts).text);
    if (progress_is_due())
        progress_show(line_of("%3.0f%%  t=%.12s  %.0f impacts", 100 * (time - runner->start) / span,
                              number_brief(time, 4).text, impacts));
}

bool runner_advance(Runner *runner, Model *model, double until, bool stops_at_impact)
{
    CaromStatus status = CAROM_PENDING;
    while (status == CAROM_PENDING) {
        status =
            (stops_at_impact ? model_advance_to_impact : model_advance)(model, until, RUNNER_SLICE);
        runner_watch(runner, model);
    }
    if (status != CAROM_OK && status != CAROM_IMPACT)
        explain_stop(runner, model);
    return status == CAROM_IMPACT;
}

void runner_advance_app(Runner *runner, App *app, double until)
{
    player_run_to(&app->player, until);
    for (bool has_more = true; has_more; runner_watch(runner, app_model(app)))
        has_more = app_work(app);
    const Model *model = app_model(app);
    Report report = {.count = 0};
    if (model->scene.formulas.count + model->watches.count > 0 || model_next_change(model) <= until)
        model_explain(model, &report);
    if (report.errors > 0 || model_time(model) != until)
        explain_stop(runner, model);
}

App *create_app(Model *model, const Options *options)
{
    enum { KIOSK_BALLS = 5000 };
    const char *const *given = options->given;
    const bool watches = options->command == COMMAND_WATCH;
    const Origin origin = watches ? ORIGIN_INPUT : files_origin(options->scene);
    const bool plays = watches || options->command == COMMAND_PLAY;
    const AppSetup setup = {
        .storage = options->terminal.kiosk ? NULL : &FILE_STORAGE,
        .source = origin == ORIGIN_INPUT ? NULL : options->scene,
        .source_is_lesson = origin == ORIGIN_LESSON,
        .overrides = buffer_text(&options->overrides),
        .history_bytes = plays ? (size_t)lesser(options->number[FLAG_HISTORY] * (1 << 20),
                                                (double)(SIZE_MAX / 2))
                               : 0,
        .shares = given[FLAG_SHARE],
        .watches = watches,
        .most_balls = options->terminal.kiosk ? KIOSK_BALLS : 0,
        .own_lessons = options->folder.items,
        .own_lesson_count = plays ? options->folder.count : 0,
        .paused = !plays || given[FLAG_PAUSED],
        .starts_lesson = options->command == COMMAND_PLAY && !given[FLAG_PLAY],
        .has_mouse = options->terminal.mouse,
        .has_clicker = given[FLAG_CLICKER],
        .sends_answers = watches && given[FLAG_ANSWERS],
        .first_poll = given[FLAG_SHARE] && given[FLAG_ANSWERS] ? clock_microseconds() : 0,
    };
    App *app = app_create(model, &setup);
    if (options->fit_result.text[0])
        solving_show_fit(app, options->fit_result);
    return app;
}

void go_to_step(App *app, size_t step, const Options *options)
{
    Report report = {.count = 0};
    const size_t steps = app_script(app)->step_count;
    if (step > steps)
        fail(steps > 0 ? "there is no step %zu, since the last is step %zu"
                       : "there is no step %zu, since this scene has no steps",
             step, steps);
    app_go_to_step(app, step, SIZE_MAX, &report);
    require_no_errors(&report, files_shown_name(options->scene));
}
