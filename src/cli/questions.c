/* What takes many runs of a scene: --solve, --sweep, --fit and the table of residuals. */
#include "cli/commands.h"
#include "scene/expressions/parser.h"
#include "scene/files/load.h"
#include "scene/lab/fit.h"
#include "scene/questions/question.h"

static void fill_experiment(Experiment *experiment, const Model *model)
{
    if (model->script->text.length == 0)
        fail("this scene is too large to be run many times; put any measurements in a file of "
             "their own");
    source_leave_out_rows(buffer_text(&model->script->text), &experiment->text);
    buffer_add(&experiment->overrides, buffer_text(&model->script->overrides));
}

/* Reads all the values of a flag. `question` is needed only for --goal. */
static void read_values(Experiment *experiment, Question *question, const Model *model,
                        const Argument *flag)
{
    const size_t count = flag->values.count;
    Report report = {.count = 0};
    const size_t first = flag == &options.when && count > 0 ? count - 1 : 0; /* the last counts */
    for (size_t i = first; i < count; i++) {
        const char *text = flag->values.items[i];
        Cursor cursor = cursor_on(text, &model->script->final_scene, &report);
        bool is_read = false;
        if (flag == &options.goal) {
            is_read = question_read_goal(question, &cursor);
        } else if (flag == &options.measure) {
            ARRAY_PUSH(experiment->measures, line_of("%s", text));
            is_read = parse_expression(&cursor, &(Expression){.count = 0});
        } else if (flag == &options.when) {
            experiment->ending = line_of("%s", text);
            is_read = parse_condition(&cursor, &(Condition){.count = 0});
        } else {
            is_read = experiment_read_unknown(experiment, &cursor);
        }
        if (is_read)
            cursor_expect_end(&cursor);
    }
    require_no_errors(&report, flag->name);
}

/* Replaces the model by one whose unknowns have these values. */
static void apply_values(Model *model, Experiment *experiment, const double *values,
                         const Argument *flag)
{
    Report report = {.count = 0};
    Model changed = {0};
    experiment_write_values(experiment, values, &experiment->overrides);
    if (!model_load_text(buffer_text(&model->script->text), buffer_text(&experiment->overrides),
                         &changed, &report))
        require_no_errors(&report, flag->name);
    model_free(model);
    *model = changed;
}

static void pose_question(Question *question, const Model *model, const Argument *flag)
{
    const Scene *scene = &model->script->final_scene;
    const Argument *const parts[] = {flag, &options.goal, &options.measure, &options.when};
    Report report = {.count = 0};
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        read_values(&question->experiment, question, model, parts[i]);
    fill_experiment(&question->experiment, model);
    if (!isnan(options.time) || !options.when.given)
        question->experiment.until = isnan(options.time) ? model_time(model) : options.time;
    if (flag == &options.sweep)
        question_begin_sweep(question, scene, (size_t)options.points.number, &report);
    else
        question_begin_solve(question, scene, &report);
    require_no_errors(&report, flag->name);
}

static void print_answers(const Question *question)
{
    for (size_t i = 0; i < question->experiment.unknown_count; i++)
        csv_text(question->experiment.unknowns[i].name.text);
    csv_text("t");
    for (size_t i = 0; i < options.measure.values.count; i++)
        csv_heading(options.measure.values.items[i]);
    for (size_t i = 0; i < question->cells.count; i++) {
        if (i % question_columns(question) == 0)
            csv_end_row();
        csv_number(question->cells.items[i]);
    }
    csv_end_row();
}

/* Only the first row that has a result is looked at, since each would take another run. */
static void warn_of_jumps(Model *model, Question *question, const Argument *flag)
{
    for (size_t i = 0; i < question->cells.count; i += question_columns(question)) {
        const double *row = &question->cells.items[i];
        const double time = row[question->experiment.unknown_count];
        if (isnan(time))
            continue;
        apply_values(model, &question->experiment, row, flag);
        Expression *measures = measures_read(model);
        measures_warn_of_jumps(model, measures, time);
        free(measures);
        return;
    }
}

void answer_question(Model *model)
{
    const Argument *flag = options.sweep.given ? &options.sweep : &options.solve;
    Question question = question_empty();
    pose_question(&question, model, flag);
    while (question_work(&question, RUNNER_SLICE) == WORK_PENDING) {
        const size_t rows = question.cells.count / question_columns(&question);
        if (progress_is_due())
            progress_show(flag == &options.sweep
                              ? line_of("run %zu of %zu", rows, question.points.count)
                              : line_of("solving, after %zu runs", question.trials));
    }
    if (question.points.count == 0)
        fail("%s", question_why_unsolved(&question).text);
    if (question_remark(&question).text[0])
        complain("warning: %s", question_remark(&question).text);
    if (options.when.given && options.measure.given)
        warn_of_jumps(model, &question, flag);
    if (options.command == COMMAND_RUN)
        print_answers(&question);
    else
        apply_values(model, &question.experiment, question.points.items[0].of, flag);
    question_free(&question);
}

static void print_fit(const Fit *fit)
{
    csv_cells("name,value,error");
    csv_end_row();
    for (size_t i = 0; i < fit->experiment.unknown_count; i++) {
        csv_text(fit->experiment.unknowns[i].name.text);
        csv_number(fit->values.of[i]);
        csv_number(fit->errors.of[i]);
        csv_end_row();
    }
}

Line fit_model(Model *model, const DataTable *table)
{
    Fit *fit = xcalloc(1, sizeof *fit);
    Report report = {.count = 0};
    read_values(&fit->experiment, NULL, model, &options.fit);
    fill_experiment(&fit->experiment, model);
    /* Any warning about the table was given when the scene was opened. */
    if (!fit_begin(fit, model->script, table, &report))
        require_no_errors(&report, options.fit.name);
    WorkStatus status = WORK_PENDING;
    while ((status = fit_work(fit, RUNNER_SLICE)) == WORK_PENDING)
        if (progress_is_due())
            progress_show(line_of("fitting, after %zu runs", fit->runs));
    for (size_t i = 0; i < fit->remark_count; i++)
        complain(status == WORK_DONE ? "warning: %s" : "%s", fit->remarks[i].text);
    if (status != WORK_DONE)
        exit_with(EXIT_FAILURE);
    const Line result = fit_result(fit, &model->script->start);
    if (options_print_fit())
        print_fit(fit);
    else
        apply_values(model, &fit->experiment, fit->values.of, &options.fit);
    fit_free(fit);
    free(fit);
    return result;
}

static void print_comparisons(const Measurements *measurements)
{
    csv_cells("t,match,measured,model,residual");
    csv_end_row();
    for (size_t row = 0; row < measurements->rows.count; row++) {
        for (size_t match = 0; match < measurements->match_count; match++) {
            const DataPoint point = measurements->matches[match].points.items[row];
            if (isnan(point.measured))
                continue;
            csv_number(point.time);
            csv_text(line_of("%zu", match + 1).text);
            csv_number(point.measured);
            csv_number(point.model);
            csv_number(point.measured - point.model);
            csv_end_row();
        }
    }
}

void print_residuals(Lab *lab, const Model *model)
{
    if (lab->measurements.match_count == 0 || lab->measurements.matches[0].expression.count == 0)
        fail("there are no residuals; a line like 'match A.y = [y]' compares the scene with a "
             "table");
    Experiment experiment = {.unknown_count = 0};
    LabRun run = {.lab = NULL};
    WorkStatus status = WORK_PENDING;
    fill_experiment(&experiment, model);
    lab_run_begin(&run, lab, &experiment, (Values){{0}}, lab_all_rows(lab, false), INFINITY);
    while ((status = lab_run_work(&run, RUNNER_SLICE)) == WORK_PENDING)
        if (progress_is_due())
            progress_show(line_of("row %zu of %zu", run.done, run.order.count));
    if (status != WORK_DONE)
        fail("%s", run.fault.text);
    if (run.approximation.text[0])
        complain("warning: %s", run.approximation.text);
    lab_run_free(&run);
    experiment_free(&experiment);
    print_comparisons(&lab->measurements);
}
