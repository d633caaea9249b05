#include "cli/tables.h"

#include "base/number.h"
#include "cli/output.h"
#include "scene/statements/fields.h"
#include "scene/expressions/typed.h"

#include <stdio.h>
#include <string.h>

static const char *const HEADERS[] = {
    [TABLE_STATES] = "t,ball,name,x,y,vx,vy,r,m",
    [TABLE_TOTALS] = "t,kinetic,potential,lost,px,py,impacts,wall_impulse",
    [TABLE_IMPACTS] = "t,ball,other_kind,other,other_name,x,y,nx,ny,impulse,lost",
};

typedef struct {
    Model *model;
    Runner runner;
    const Options *options;
    ARRAY(Expression) measures;
} Printer;

static NumberText cell(const Printer *printer, double number)
{
    if (isnan(number))
        return (NumberText){""};
    return number_exact(printer->options->digits > 0
                            ? number_round(number, (int)printer->options->digits)
                            : number);
}

static void print_numbers(const Printer *printer, const double *numbers, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        putchar(',');
        fputs(cell(printer, numbers[i]).text, stdout);
    }
}

static void print_states(const Printer *printer)
{
    const Model *model = printer->model;
    const NumberText time = cell(printer, model_time(model));
    for (size_t i = 0; i < model->scene.ball_count && !ferror(stdout); i++) {
        const CaromBall ball = model_ball(model, i);
        const double numbers[] = {ball.position.x, ball.position.y, ball.velocity.x,
                                  ball.velocity.y, ball.radius,     ball.mass};
        printf("%s,%zu,%s", time.text, scene_ball_number(&model->scene, i),
               scene_name(&model->scene, CAROM_BALL, i));
        print_numbers(printer, numbers, COUNT_OF(numbers));
        putchar('\n');
    }
}

static void print_totals(const Printer *printer)
{
    const CaromTotals totals = model_totals(printer->model);
    const double numbers[] = {totals.kinetic, totals.potential, totals.lost, totals.momentum.x,
                              totals.momentum.y};
    fputs(cell(printer, model_time(printer->model)).text, stdout);
    print_numbers(printer, numbers, COUNT_OF(numbers));
    printf(",%s,%s\n", number_exact((double)totals.impacts).text,
           cell(printer, totals.wall_impulse).text);
}

static void print_measures(const Printer *printer)
{
    fputs(cell(printer, model_time(printer->model)).text, stdout);
    for (size_t i = 0; i < printer->measures.count; i++)
        printf(",%s",
               cell(printer, expression_evaluate(&printer->measures.items[i], printer->model).value)
                   .text);
    putchar('\n');
}

static void print_impact(const Printer *printer, const CaromImpact *impact)
{
    const Scene *scene = &printer->model->scene;
    const double numbers[] = {impact->point.x,  impact->point.y, impact->normal.x,
                              impact->normal.y, impact->impulse, impact->lost};
    const bool stepped = scene->settings.integrator != CAROM_EXACT;
    printf("%s,%zu,%s,%zu,%s",
           cell(printer, stepped ? number_tidy(impact->time) : impact->time).text,
           scene_ball_number(scene, impact->ball), KIND_NAMES[impact->other_kind],
           impact->other_kind == CAROM_BALL ? scene_ball_number(scene, impact->other)
                                            : impact->other + 1,
           scene_name(scene, impact->other_kind, impact->other));
    print_numbers(printer, numbers, COUNT_OF(numbers));
    putchar('\n');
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

/* Brackets keep a spreadsheet from taking it for a formula. A sound expression has no quotes. */
static void print_heading(const char *text)
{
    Cursor cursor = cursor_on(text, NULL, NULL);
    cursor_skip_spaces(&cursor);
    const bool has_sign = cursor_peek(&cursor) == '-' || cursor_peek(&cursor) == '+';
    const char *start = cursor.spot.at;
    const char *end = start;
    for (; !cursor_at_end(&cursor); end = cursor.spot.at)
        cursor_step(&cursor);
    const char *quote = strpbrk(start, ",\t") ? "\"" : "";
    printf(has_sign ? ",%s(%.*s)%s" : ",%s%.*s%s", quote, (int)(end - start), start, quote);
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
    fputs(options->measures.count > 0 ? "t" : HEADERS[options->table], stdout);
    for (size_t i = 0; i < options->measures.count; i++)
        print_heading(options->measures.items[i]);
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
