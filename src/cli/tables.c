#include "cli/tables.h"

#include "base/number.h"
#include "cli/output.h"
#include "cli/runner.h"
#include "scene/data/options.h"
#include "scene/expressions/expression.h"
#include "scene/expressions/typed.h"
#include "scene/files/load.h"
#include "scene/questions/question.h"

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
    ARRAY_RESIZE(printer->measures, options->measures.count);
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

static bool read_measure(Question *question, Cursor *cursor)
{
    ARRAY_PUSH(question->experiment.measures, line_of("%s", cursor->spot.at));
    return parse_expression(cursor, &(Expression){.count = 0});
}

static bool read_unknown(Question *question, Cursor *cursor)
{
    return experiment_read_unknown(&question->experiment, cursor);
}

static bool read_ending(Question *question, Cursor *cursor)
{
    question->experiment.ending = line_of("%s", cursor->spot.at);
    return parse_condition(cursor, &(Condition){.count = 0});
}

static bool read_each(Question *question, const Scene *scene, Flag flag, const char *const *texts,
                      size_t count, bool (*read)(Question *, Cursor *))
{
    Report report = {.count = 0};
    for (size_t i = 0; i < count; i++) {
        Cursor cursor = cursor_on(texts[i], scene, &report);
        if (read(question, &cursor))
            cursor_expect_end(&cursor);
    }
    return output_report(&report, FLAGS[flag].name) == EXIT_DONE;
}

static bool pose(Question *question, const Model *model, const Options *options)
{
    const Scene *scene = &model->script->catalogue;
    const Flag flag = options->given[FLAG_SWEEP] ? FLAG_SWEEP : FLAG_SOLVE;
    Experiment *experiment = &question->experiment;
    Report report = {.count = 0};
    buffer_add(&experiment->text, buffer_text(&model->script->text));
    buffer_add(&experiment->overrides, buffer_text(&model->script->overrides));
    if (options->given[FLAG_UNTIL] || options->given[FLAG_AT] || !options->condition)
        experiment->until = options->given[FLAG_UNTIL] || options->given[FLAG_AT]
                                ? options->time
                                : model_time(model);
    if (!read_each(question, scene, flag, options->unknowns.items, options->unknowns.count,
                   read_unknown) ||
        !read_each(question, scene, FLAG_GOAL, options->goals.items, options->goals.count,
                   question_read_goal) ||
        !read_each(question, scene, FLAG_MEASURE, options->measures.items, options->measures.count,
                   read_measure) ||
        !read_each(question, scene, FLAG_WHEN, &options->condition, options->condition != NULL,
                   read_ending))
        return false;
    if (experiment->text.length == 0)
        report_error(&report, (Spot){0}, "this scene is too large to be run many times");
    else if (flag == FLAG_SWEEP)
        question_begin_sweep(question, scene, (size_t)options->points, &report);
    else
        question_begin_solve(question, scene, &report);
    return output_report(&report, FLAGS[flag].name) == EXIT_DONE;
}

static ExitStatus answer(Question *question, const Model *model, const Options *options)
{
    Runner runner = {.next_report = runner_first_report()};
    if (!pose(question, model, options))
        return EXIT_FAILED;
    QuestionStatus status = QUESTION_PENDING;
    while (status == QUESTION_PENDING) {
        status = question_work(question, RUNNER_WORK_SLICE);
        if (runner_is_due_to_report(&runner))
            runner_report(&runner, options->given[FLAG_SWEEP]
                                       ? line_of("run %zu of %zu",
                                                 question->cells.count / question_columns(question),
                                                 question->points.count)
                                       : line_of("solving, after %zu runs", question->trials));
    }
    runner_end(&runner);
    if (question->points.count > 0 && question_remark(question).text[0])
        fail("warning: %s", question_remark(question).text);
    return question->points.count > 0 ? EXIT_DONE
                                      : fail("%s", question_why_unsolved(question).text);
}

static ExitStatus print_rows(const Question *question, const Options *options)
{
    const size_t columns = question_columns(question);
    for (size_t i = 0; i < question->experiment.unknown_count; i++)
        csv_text(options, question->experiment.unknowns[i].name.text, i == 0);
    csv_text(options, "t", false);
    for (size_t i = 0; i < options->measures.count; i++)
        csv_heading(options, options->measures.items[i], false);
    for (size_t i = 0; i < question->cells.count; i++) {
        if (i % columns == 0)
            putchar('\n');
        csv_number(options, question->cells.items[i], i % columns == 0);
    }
    putchar('\n');
    return output_finish();
}

ExitStatus solutions_print(const Model *model, const Options *options)
{
    Question question = question_empty();
    ExitStatus status = answer(&question, model, options);
    status = status == EXIT_DONE ? print_rows(&question, options) : status;
    question_free(&question);
    return status;
}

ExitStatus solutions_apply(Model *model, const Options *options)
{
    Question question = question_empty();
    Experiment *experiment = &question.experiment;
    Report report = {.count = 0};
    ExitStatus status = answer(&question, model, options);
    if (status == EXIT_DONE) {
        model_free(model);
        experiment_write_values(experiment, question.points.items[0].of, &experiment->overrides);
        if (!model_load_text(buffer_text(&experiment->text), buffer_text(&experiment->overrides),
                             model, &report))
            status = output_report(&report, FLAGS[FLAG_SOLVE].name);
    }
    question_free(&question);
    return status;
}
