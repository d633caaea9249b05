#include "cli/runner.h"

#include "base/number.h"
#include "cli/files.h"
#include "cli/output.h"
#include "scene/data/names.h"
#include "scene/expressions/typed.h"
#include "scene/run/changes.h"
#include "scene/run/search.h"
#include "term/clock.h"

#include <stdio.h>
#include <unistd.h>

enum { PROGRESS_WIDTH = 60 };
static const double FIRST_REPORT = 0.7;
static const double REPORT_INTERVAL = 0.2;
static const double MOST_FRAMES = 1e10;

static double impacts_of(const Model *model)
{
    return quantity_read(model, (Reference){.number = 0}, QUANTITY_IMPACTS);
}

static bool find_end(Runner *runner, const Model *model, const char *condition)
{
    Report report = {.count = 0};
    Condition ending;
    if (!typed_condition(condition, &model->script->catalogue, &ending, &report)) {
        output_report(&report, FLAGS[FLAG_WHEN].name);
        return false;
    }
    output_report(&report, FLAGS[FLAG_WHEN].name);
    Search search;
    SearchStatus status = SEARCH_PENDING;
    search_begin(&search, model, &ending, runner->end);
    while (status == SEARCH_PENDING && runner_watch(runner, &search.model))
        status = search_work(&search, RUNNER_WORK_SLICE);
    runner_end(runner);
    const Line miss = search_nearest_miss(&search);
    if (status == SEARCH_FOUND)
        runner->end = lesser(model_time(&search.model), runner->end);
    else if (status == SEARCH_NEVER)
        fail("'%s' does not come true by t=%s%s%s", condition, number_brief(search.end, 6).text,
             miss.text[0] ? ". " : "", miss.text);
    else if (status == SEARCH_GAVE_UP)
        fail("gave up at t=%s, since '%s' had not come true. %s%sTo look further, give a time with "
             "--until.",
             number_brief(model_time(&search.model), 6).text, condition, miss.text,
             miss.text[0] ? " " : "");
    else if (status == SEARCH_REFUSED)
        runner_explain(runner, &search.model);
    search_free(&search);
    return status == SEARCH_FOUND;
}

double runner_first_report(void)
{
    return isatty(STDERR_FILENO) ? clock_now() + FIRST_REPORT : INFINITY;
}

bool runner_begin(Runner *runner, const Model *model, const Options *options)
{
    const Settings *settings = &model->scene.settings;
    const bool has_time = options->given[FLAG_UNTIL] || options->given[FLAG_AT];
    const double unbounded = options->condition ? INFINITY : settings->time;
    /* Progress would get between rows that are going to the same screen. */
    const bool streams_to_screen =
        isatty(STDOUT_FILENO) && (options->given[FLAG_EVERY] || options->table == TABLE_IMPACTS);
    *runner = (Runner){
        .source = files_shown_name(options->scene),
        .start = settings->time,
        .end = has_time ? options->time : unbounded,
        .max_impacts = options->max_impacts,
        .halts_told = -INFINITY,
        .next_report = streams_to_screen ? INFINITY : runner_first_report(),
    };
    if (runner->end < runner->start)
        fail("the scene starts at t=%s, so it cannot be at t=%s", number_exact(runner->start).text,
             number_exact(runner->end).text);
    else if (settings->integrator != CAROM_EXACT && has_time &&
             (runner->end - runner->start) / settings->dt > MOST_FRAMES)
        fail("that is past the limit of 1e10 frames; ask for an earlier time, or raise dt");
    else
        return !options->condition || find_end(runner, model, options->condition);
    return false;
}

bool runner_is_due_to_report(const Runner *runner)
{
    return runner->next_report < INFINITY && clock_now() >= runner->next_report;
}

void runner_report(Runner *runner, Line progress)
{
    fprintf(stderr, "\r%-*.*s", PROGRESS_WIDTH, PROGRESS_WIDTH, progress.text);
    runner->reported = true;
    runner->next_report = clock_now() + REPORT_INTERVAL;
}

static void report_progress(Runner *runner, const Model *model)
{
    if (!runner_is_due_to_report(runner))
        return;
    const double time = model_time(model);
    const double span = greater(runner->end - runner->start, CAROM_SMALLEST);
    runner_report(runner,
                  line_of("%3.0f%%  t=%.12s  %.0f impacts", 100 * (time - runner->start) / span,
                          number_brief(time, 4).text, impacts_of(model)));
}

static void warn_of_halts(Runner *runner, const Model *model)
{
    const double told = runner->halts_told;
    for (size_t i = 0; i < model->scene.walls.count; i++) {
        const SceneWall *wall = &model->scene.walls.items[i];
        const double time = wall_motion(wall, model->world).halted_at;
        if (time <= told || time == INFINITY)
            continue;
        runner_end(runner);
        fprintf(stderr, "carom: warning: %s halted at t=%s, since it left a ball no room\n",
                names_called(&model->scene, &wall->label).text, number_brief(time, 6).text);
        runner->halts_told = greater(runner->halts_told, time);
    }
}

bool runner_watch(Runner *runner, const Model *model)
{
    if (model->scene.mover_count > 0 || model->changes_made + model->responses_made > 0)
        warn_of_halts(runner, model);
    if (!runner->has_told_approximation &&
        carom_world_approximation(model->world).cause != CAROM_NOT_APPROXIMATE) {
        runner_end(runner);
        fail("warning: %s", model_approximation(model).text);
        runner->has_told_approximation = true;
    }
    if (impacts_of(model) <= runner->max_impacts) {
        report_progress(runner, model);
        return true;
    }
    runner_end(runner);
    fail("stopped by t=%s, past the limit of %s impacts; --max-impacts raises it",
         number_brief(model_time(model), 6).text, number_exact(runner->max_impacts).text);
    return false;
}

ExitStatus runner_explain(Runner *runner, const Model *model)
{
    Report report = {.count = 0};
    runner_end(runner);
    model_explain(model, &report);
    need_memory(report.errors > 0); /* nothing else stops it without a reason */
    return output_report(&report, runner->source);
}

CaromStatus runner_advance(Runner *runner, Model *model, double until, bool stop_at_impact)
{
    CaromStatus status = CAROM_PENDING;
    while (status == CAROM_PENDING) {
        status = (stop_at_impact ? model_advance_to_impact : model_advance)(model, until,
                                                                            RUNNER_WORK_SLICE);
        if (!runner_watch(runner, model))
            return CAROM_TOO_MANY;
    }
    if (status != CAROM_OK && status != CAROM_IMPACT)
        runner_explain(runner, model);
    return status;
}

void runner_end(Runner *runner)
{
    if (runner->reported)
        fprintf(stderr, "\r%*s\r", PROGRESS_WIDTH, "");
    runner->reported = false;
}
