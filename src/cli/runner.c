/* Running a model or an app with no terminal. */
#include "base/number.h"
#include "cli/commands.h"
#include "scene/data/names.h"
#include "scene/expressions/parser.h"
#include "scene/run/run.h"
#include "scene/run/search.h"
#include "term/clock.h"

/* A process has one run. */
static struct {
    Interval span;
    double warned_until; /* of walls that halt */
    bool has_warned_of_approximation;
} runner = {.warned_until = -INFINITY};

/* Says why the model has stopped short, and exits. */
static void explain_stop(const Model *model)
{
    Report report = {.count = 0};
    model_explain(model, &report);
    require_no_errors(&report, files_shown_name(options.scene));
    need_memory(false); /* nothing else stops it without a reason */
}

static void find_end(const Model *model, const char *condition)
{
    Report report = {.count = 0};
    Condition ending;
    typed_condition(condition, &model->script->final_scene, &ending, &report);
    require_no_errors(&report, options.when.name);
    Search search;
    SearchStatus status = SEARCH_PENDING;
    need_memory(search_begin(&search, model, &ending, runner.span.high));
    while (status == SEARCH_PENDING) {
        runner_watch(&search.model);
        status = search_work(&search, RUNNER_SLICE);
    }
    const Line miss = search_nearest_miss(&search);
    if (status == SEARCH_NEVER)
        fail(miss.text[0] ? "'%s' does not come true by t=%s. %s"
                          : "'%s' does not come true by t=%s",
             condition, number_brief(search.end, 6).text, miss.text);
    if (status == SEARCH_GAVE_UP)
        fail("gave up at t=%s, since '%s' had not come true. It may never do so, as when a ball "
             "starts too slowly and turns back. If it only needs longer, give a time with --until. "
             "%s",
             number_brief(model_time(&search.model), 6).text, condition, miss.text);
    if (status != SEARCH_FOUND)
        explain_stop(&search.model);
    runner.span.high = lesser(model_time(&search.model), runner.span.high);
    search_free(&search);
}

Interval runner_begin(const Model *model)
{
    static const double MOST_FRAMES = 1e10;
    const Settings *settings = &model->scene.settings;
    const char *condition = options.when.given;
    runner.span = (Interval){settings->time, options.time};
    if (runner.span.high < runner.span.low)
        fail("the scene starts at t=%s, so it cannot be at t=%s",
             number_exact(runner.span.low).text, number_exact(runner.span.high).text);
    if (settings->integrator != CAROM_EXACT &&
        (runner.span.high - runner.span.low) / settings->dt > MOST_FRAMES)
        fail("that is past the limit of 1e10 frames; ask for an earlier time, or raise dt");
    if (isnan(runner.span.high))
        runner.span.high = condition ? INFINITY : runner.span.low;
    if (condition)
        find_end(model, condition);
    return runner.span;
}

static void warn_of_halts(const Model *model)
{
    const double warned_until = runner.warned_until;
    for (size_t i = 0; i < model->scene.walls.count; i++) {
        const SceneWall *wall = &model->scene.walls.items[i];
        const double time = wall_motion(wall, model->world).halted_at;
        if (time <= warned_until || time == INFINITY)
            continue;
        complain("warning: %s halted at t=%s, since it left a ball no room",
                 names_called(&model->scene, &wall->label).text, number_brief(time, 6).text);
        runner.warned_until = greater(runner.warned_until, time);
    }
}

void runner_watch(const Model *model)
{
    const double time = model_time(model);
    const double impacts = quantity_read(model, THE_SCENE, QUANTITY_IMPACTS);
    const double most_impacts = options.max_impacts.number;
    const double span = greater(runner.span.high - runner.span.low, CAROM_SMALLEST);
    if (model->scene.mover_count > 0 || model->changes_made + model->responses_made > 0)
        warn_of_halts(model);
    if (!runner.has_warned_of_approximation &&
        carom_world_approximation(model->world).cause != CAROM_NOT_APPROXIMATE) {
        complain("warning: %s", model_approximation(model).text);
        runner.has_warned_of_approximation = true;
    }
    if (impacts > most_impacts)
        fail("stopped by t=%s, past the limit of %s impacts; --max-impacts raises it",
             number_brief(time, 6).text, number_exact(most_impacts).text);
    if (progress_is_due())
        progress_show(line_of("%3.0f%%  t=%.12s  %.0f impacts",
                              100 * (time - runner.span.low) / span, number_brief(time, 4).text,
                              impacts));
}

bool runner_advance(Model *model, double until, bool stops_at_impact)
{
    CaromStatus status = CAROM_PENDING;
    while (status == CAROM_PENDING) {
        status = stops_at_impact ? model_advance_to_impact(model, until, RUNNER_SLICE)
                                 : model_advance(model, until, RUNNER_SLICE);
        runner_watch(model);
    }
    if (status != CAROM_OK && status != CAROM_IMPACT)
        explain_stop(model);
    return status == CAROM_IMPACT;
}

void runner_advance_app(App *app, double until)
{
    player_run_to(&app->player, until);
    for (bool has_more = true; has_more; runner_watch(app_model(app)))
        has_more = app_work(app);
    const Model *model = app_model(app);
    Report report = {.count = 0};
    if (model->scene.formulas.count + model->watches.count > 0 || model_next_change(model) <= until)
        model_explain(model, &report);
    if (report.errors > 0 || model_time(model) != until)
        explain_stop(model);
}

App *create_app(Model *model)
{
    enum { KIOSK_BALLS = 5000 };
    const bool watches = options.command == COMMAND_WATCH;
    const Origin origin = watches ? ORIGIN_INPUT : files_origin(options.scene);
    const bool plays = watches || options.command == COMMAND_PLAY;
    const AppSetup setup = {
        .storage = options.terminal.kiosk ? NULL : &FILE_STORAGE,
        .source = origin == ORIGIN_INPUT ? NULL : options.scene,
        .source_is_lesson = origin == ORIGIN_LESSON,
        .overrides = buffer_text(&options.overrides),
        .history_bytes =
            plays ? (size_t)lesser(options.history.number * (1 << 20), (double)(SIZE_MAX / 2)) : 0,
        .shares = options.share.given,
        .watches = watches,
        .most_balls = options.terminal.kiosk ? KIOSK_BALLS : 0,
        .own_lessons = options.folder.items,
        .own_lesson_count = plays ? options.folder.count : 0,
        .paused = !plays || options.paused.given,
        .starts_lesson = options.command == COMMAND_PLAY && !options.play.given,
        .has_mouse = options.terminal.mouse,
        .has_clicker = options.clicker.given,
        .sends_answers = watches && options.answers.given,
        .first_poll = options.share.given && options.answers.given ? clock_microseconds() : 0,
    };
    App *app = app_create(model, &setup);
    if (options.fit_result.text[0])
        solving_show_fit(app, options.fit_result);
    if (options.panel.given)
        app_show_alone(app, (Show)options.panel.number);
    if (options.step.given)
        go_to_step(app, (size_t)options.step.number);
    return app;
}

void go_to_step(App *app, size_t step)
{
    Report report = {.count = 0};
    const size_t steps = app_script(app)->step_count;
    if (step > steps)
        fail(steps > 0 ? "there is no step %zu, since the last is step %zu"
                       : "there is no step %zu, since this scene has no steps",
             step, steps);
    app_go_to_step(app, step, SIZE_MAX, &report);
    require_no_errors(&report, files_shown_name(options.scene));
}
