#include "cli/solutions.h"

#include "cli/csv.h"
#include "cli/output.h"
#include "cli/runner.h"
#include "scene/expressions/typed.h"
#include "scene/files/load.h"
#include "scene/questions/question.h"

#include <stdio.h>

static bool read_measure(Question *question, Cursor *cursor)
{
    if (!ARRAY_PUSH(question->experiment.measures, line_of("%s", cursor->spot.at)))
        report_out_of_memory(cursor->report);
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
    if (status == QUESTION_NO_MEMORY)
        return fail_for_memory();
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
