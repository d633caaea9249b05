#include "cli/tables.h"

#include "base/number.h"
#include "cli/csv.h"
#include "cli/output.h"
#include "scene/data/options.h"
#include "scene/expressions/expression.h"
#include "scene/expressions/typed.h"

#include <stdio.h>

static const char *const HEADINGS[][12] = {
    [TABLE_STATES] = {"t", "ball", "name", "x", "y", "vx", "vy", "r", "m"},
    [TABLE_TOTALS] = {"t", "kinetic", "potential", "lost", "px", "py", "impacts", "wall_impulse"},
    [TABLE_IMPACTS] = {"t", "ball", "other_kind", "other", "other_name", "x", "y", "nx", "ny",
                       "impulse", "lost"},
};

typedef struct {
    Model *model;
    Runner runner;
    const Options *options;
    ARRAY(Expression) measures;
} Printer;

static void print_numbers(const Printer *printer, const double *numbers, size_t count)
{
    for (size_t i = 0; i < count; i++)
        csv_number(printer->options, numbers[i], false);
    putchar('\n');
}

/* A count is never rounded. */
static void print_count(const Printer *printer, uint64_t count)
{
    csv_text(printer->options, number_exact((double)count).text, false);
}

static void print_states(const Printer *printer)
{
    const Model *model = printer->model;
    for (size_t i = 0; i < model->scene.ball_count && !ferror(stdout); i++) {
        const CaromBall ball = model_ball(model, i);
        const double numbers[] = {ball.position.x, ball.position.y, ball.velocity.x,
                                  ball.velocity.y, ball.radius,     ball.mass};
        csv_number(printer->options, model_time(model), true);
        print_count(printer, scene_ball_number(&model->scene, i));
        csv_text(printer->options, scene_name(&model->scene, CAROM_BALL, i), false);
        print_numbers(printer, numbers, COUNT_OF(numbers));
    }
}

static void print_totals(const Printer *printer)
{
    const CaromTotals totals = model_totals(printer->model);
    const double numbers[] = {model_time(printer->model), totals.kinetic,
                              totals.potential,           totals.lost,
                              totals.momentum.x,          totals.momentum.y};
    for (size_t i = 0; i < COUNT_OF(numbers); i++)
        csv_number(printer->options, numbers[i], i == 0);
    print_count(printer, totals.impacts);
    print_numbers(printer, &totals.wall_impulse, 1);
}

static void print_measures(const Printer *printer)
{
    csv_number(printer->options, model_time(printer->model), true);
    for (size_t i = 0; i < printer->measures.count; i++)
        csv_number(printer->options,
                   expression_evaluate(&printer->measures.items[i], printer->model).value, false);
    putchar('\n');
}

static void print_impact(const Printer *printer, const CaromImpact *impact)
{
    const Scene *scene = &printer->model->scene;
    const double numbers[] = {impact->point.x,  impact->point.y, impact->normal.x,
                              impact->normal.y, impact->impulse, impact->lost};
    const bool stepped = scene->settings.integrator != CAROM_EXACT;
    csv_number(printer->options, stepped ? number_tidy(impact->time) : impact->time, true);
    print_count(printer, scene_ball_number(scene, impact->ball));
    csv_text(printer->options, KIND_NAMES[impact->other_kind], false);
    print_count(printer, impact->other_kind == CAROM_BALL ? scene_ball_number(scene, impact->other)
                                                          : impact->other + 1);
    csv_text(printer->options, scene_name(scene, impact->other_kind, impact->other), false);
    print_numbers(printer, numbers, COUNT_OF(numbers));
}

static CaromStatus print_impacts(Printer *printer)
{
    CaromStatus status = CAROM_IMPACT;
    while (status == CAROM_IMPACT && !ferror(stdout)) {
        status = runner_advance(&printer->runner, printer->model, printer->runner.end, true);
        for (size_t i = 0; i < model_impact_count(printer->model) && status == CAROM_IMPACT; i++) {
            const CaromImpact impact = model_impact(printer->model, i);
            print_impact(printer, &impact);
        }
    }
    return status == CAROM_IMPACT ? CAROM_OK : status;
}

/* The start and each `every` after it, and then the end; or only the end. */
static double sample_time(const Runner *runner, double every, uint64_t index)
{
    if (every == 0)
        return runner->end;
    const double elapsed = (double)index * every;
    double time = index > 0 ? number_tidy(runner->start + elapsed) : runner->start;
    if (fabs(time) < 1e-15 * elapsed)
        time = 0; /* a negative start has cancelled out */
    return time < runner->end - 1e-14 * fabs(runner->end) ? time : runner->end;
}

static CaromStatus print_samples(Printer *printer)
{
    Runner *runner = &printer->runner;
    for (uint64_t index = 0; !ferror(stdout); index++) {
        const double time = sample_time(runner, printer->options->every, index);
        const CaromStatus status = runner_advance(runner, printer->model, time, false);
        if (status != CAROM_OK)
            return status;
        if (time == runner->end)
            runner_end(runner);
        if (printer->measures.count > 0)
            print_measures(printer);
        else if (printer->options->table == TABLE_STATES)
            print_states(printer);
        else
            print_totals(printer);
        if (time == runner->end)
            break;
    }
    return CAROM_OK;
}

static bool read_measures(Printer *printer)
{
    const Options *options = printer->options;
    Report report = {.count = 0};
    if (!ARRAY_RESIZE(printer->measures, options->measures.count))
        report_out_of_memory(&report);
    for (size_t i = 0; i < printer->measures.count; i++)
        typed_expression(options->measures.items[i], &printer->model->script->catalogue,
                         &printer->measures.items[i], &report);
    return output_report(&report, FLAGS[FLAG_MEASURE].name) == EXIT_DONE;
}

static ExitStatus print_table(Printer *printer)
{
    const Options *options = printer->options;
    const Runner *runner = &printer->runner;
    if (options->every > 0 &&
        options->every < 1e-13 * greater(fabs(runner->start), fabs(runner->end)))
        return fail("--every is past the limit of the clock's 15 digits; sample less often");
    for (size_t i = 0; HEADINGS[options->table][i] && (i == 0 || options->measures.count == 0); i++)
        csv_text(options, HEADINGS[options->table][i], i == 0);
    for (size_t i = 0; i < options->measures.count; i++)
        csv_heading(options, options->measures.items[i], false);
    putchar('\n');
    const CaromStatus status =
        options->table == TABLE_IMPACTS ? print_impacts(printer) : print_samples(printer);
    runner_end(&printer->runner);
    const ExitStatus written = output_finish();
    return status == CAROM_OK ? written : EXIT_FAILED;
}

ExitStatus tables_print(Model *model, const Options *options)
{
    Printer printer = {.model = model, .options = options};
    const ExitStatus status =
        read_measures(&printer) && runner_begin(&printer.runner, model, options)
            ? print_table(&printer)
            : EXIT_FAILED;
    ARRAY_FREE(printer.measures);
    return status;
}
