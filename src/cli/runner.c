#include "cli/runner.h"

#include "base/number.h"
#include "cli/output.h"
#include "term/clock.h"

#include <stdio.h>
#include <unistd.h>

enum { WORK_SLICE = 200000, PROGRESS_WIDTH = 60 };
static const double FIRST_REPORT = 0.7;
static const double REPORT_INTERVAL = 0.2;
static const double MOST_FRAMES = 1e10;

bool runner_begin(Runner *runner, const Model *model, const Options *options)
{
    const Settings *settings = &model->scene.settings;
    const bool has_time = options->given[FLAG_UNTIL] || options->given[FLAG_AT];
    /* Progress would get between rows that are going to the same screen. */
    const bool streams_to_screen =
        isatty(STDOUT_FILENO) && (options->given[FLAG_EVERY] || options->table == TABLE_IMPACTS);
    *runner = (Runner){
        .world = model->world,
        .start = settings->time,
        .end = has_time ? options->time : settings->time,
        .max_impacts = options->max_impacts,
        .next_report =
            isatty(STDERR_FILENO) && !streams_to_screen ? clock_now() + FIRST_REPORT : INFINITY,
    };
    if (runner->end < runner->start)
        fail("the scene starts at t=%s, so it cannot be at t=%s", number_exact(runner->start).text,
             number_exact(runner->end).text);
    else if (settings->integrator != CAROM_EXACT &&
             (runner->end - runner->start) / settings->dt > MOST_FRAMES)
        fail("that is past the limit of 1e10 frames; ask for an earlier time, or raise dt");
    else
        return true;
    return false;
}

static void report_progress(Runner *runner)
{
    if (runner->next_report == INFINITY || clock_now() < runner->next_report)
        return;
    const double time = carom_world_time(runner->world);
    const double span = greater(runner->end - runner->start, CAROM_SMALLEST);
    char line[PROGRESS_WIDTH + 1];
    snprintf(line, sizeof line, "%3.0f%%  t=%.12s  %.0f impacts",
             100 * (time - runner->start) / span, number_brief(time, 4).text,
             (double)carom_world_impact_count(runner->world));
    fprintf(stderr, "\r%-*s", PROGRESS_WIDTH, line);
    runner->reported = true;
    runner->next_report = clock_now() + REPORT_INTERVAL;
}

bool runner_watch(Runner *runner)
{
    if ((double)carom_world_impact_count(runner->world) <= runner->max_impacts) {
        report_progress(runner);
        return true;
    }
    runner_end(runner);
    fail("stopped by t=%s, past the limit of %s impacts; --max-impacts raises it",
         number_brief(carom_world_time(runner->world), 6).text,
         number_exact(runner->max_impacts).text);
    return false;
}

CaromStatus runner_advance(Runner *runner, double until, bool stop_at_impact)
{
    CaromWorld *world = runner->world;
    CaromStatus status = CAROM_PENDING;
    while (status == CAROM_PENDING) {
        status = stop_at_impact ? carom_world_advance_to_impact(world, until, WORK_SLICE)
                                : carom_world_advance(world, until, WORK_SLICE);
        if (!runner_watch(runner))
            return CAROM_TOO_MANY;
    }
    if (status != CAROM_OK && status != CAROM_IMPACT) {
        runner_end(runner);
        fail("%s", carom_status_text(status));
    }
    return status;
}

void runner_end(Runner *runner)
{
    if (runner->reported)
        fprintf(stderr, "\r%*s\r", PROGRESS_WIDTH, "");
    runner->reported = false;
}
