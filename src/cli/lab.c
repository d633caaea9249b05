#include "cli/lab.h"

#include "cli/files.h"
#include "cli/output.h"
#include "cli/runner.h"
#include "scene/files/load.h"
#include "scene/lab/fit.h"

#include <errno.h>
#include <stdio.h>
#include <strings.h>

static bool ends_in(const char *name, const char *ending)
{
    const char *own = strrchr(name, '.');
    return own && strcasecmp(own, ending) == 0;
}

/* A file of particles is rows of numbers too, so one that opens as it is stays what it is. */
static bool is_table(const char *name, const Buffer *bytes)
{
    const bool says_so = ends_in(name, ".csv") || ends_in(name, ".tsv") || ends_in(name, ".xlsx") ||
                         ends_in(name, ".ods");
    if (!says_so && !ends_in(name, ".txt") && !ends_in(name, ".dat"))
        return false;
    Buffer copy = {0};
    Model model = {0};
    buffer_add_bytes(&copy, buffer_text(bytes), bytes->length);
    const bool is_scene = model_load(&copy, "", &model, &(Report){.count = 0});
    model_free(&model);
    buffer_free(&copy);
    if (is_scene || says_so)
        return !is_scene;
    DataTable table = {.has_commas_between = false};
    const bool is_read = table_read_file(bytes, name, &table, (Spot){0}, &(Report){.count = 0});
    const bool has_headings = is_read && table.columns.count > 1 &&
                              table.columns.items[1].heading[0] && table.lines.count > 1;
    const bool is_narrow =
        is_read && table.columns.count > 1 && table.columns.count < 6 && table.lines.count > 1;
    table_free(&table);
    return has_headings || is_narrow;
}

static bool can_be_quoted(const char *path)
{
    return !strpbrk(path, "\"\n\r") && !strstr(path, "\u201c") && !strstr(path, "\u201d");
}

bool lab_stand_in_for_table(const char *name, Buffer *bytes)
{
    const char *own = strrchr(name, '/') ? strrchr(name, '/') + 1 : name;
    if (!can_be_quoted(own) || !is_table(name, bytes))
        return false;
    buffer_clear(bytes);
    buffer_printf(bytes,
                  "title Measurements\n"
                  "note To give this table a model, write a scene with a data line that names it, "
                  "and a line like: match A.y = [2]\n"
                  "data \"%s\"\n",
                  own);
    return true;
}

/* The path is made absolute, since a scene's paths start from its own folder. */
bool lab_add_override(const char *path, Buffer *overrides)
{
    char *absolute = realpath(path, NULL);
    const bool is_sound = absolute && can_be_quoted(absolute);
    if (is_sound)
        buffer_printf(overrides, "data \"%s\"\n", absolute);
    else
        fail("%s: %s", path,
             absolute ? "a table's path can have no quotation mark or line break in it"
                      : strerror(errno));
    free(absolute);
    return is_sound;
}

bool lab_load(LabData *data, const Model *model, const Options *options, Report *report)
{
    const Statement *file = source_statement(model->script);
    const bool is_file = files_origin(options->scene) == ORIGIN_FILE;
    if (options->terminal.kiosk && file) {
        report_warning(
            report, file->spot,
            "a kiosk opens no file that a scene names; type the table in 'row' lines instead");
        return true;
    }
    const TableFiles files = {is_file ? options->scene : "", FILE_STORAGE.exists,
                              FILE_STORAGE.read};
    return source_read(model->script, files, &data->table, report) &&
           lab_open(&data->lab, model->script, &data->table, report);
}

void lab_unload(LabData *data)
{
    lab_free(&data->lab);
    table_free(&data->table);
}

static bool fill_experiment(Experiment *experiment, const Model *model)
{
    source_leave_out_rows(buffer_text(&model->script->text), &experiment->text);
    buffer_add(&experiment->overrides, buffer_text(&model->script->overrides));
    if (model->script->text.length == 0)
        fail("this scene is too large to be run many times; put its measurements in a file of "
             "their own");
    return model->script->text.length > 0;
}

static ExitStatus print_points(const Measurements *measurements, const Options *options)
{
    static const char *const HEADINGS[] = {"t", "match", "measured", "model", "residual"};
    for (size_t i = 0; i < COUNT_OF(HEADINGS); i++)
        csv_text(options, HEADINGS[i], i == 0);
    putchar('\n');
    for (size_t i = 0; i < measurements->rows.count * measurements->match_count && !ferror(stdout);
         i++) {
        const size_t match = i % measurements->match_count;
        const DataPoint point =
            measurements->matches[match].points.items[i / measurements->match_count];
        if (isnan(point.measured))
            continue;
        csv_number(options, point.time, true);
        csv_text(options, line_of("%zu", match + 1).text, false);
        csv_number(options, point.measured, false);
        csv_number(options, point.model, false);
        csv_number(options, point.measured - point.model, false);
        putchar('\n');
    }
    return output_finish();
}

ExitStatus lab_print_residuals(LabData *data, const Model *model, const Options *options)
{
    const Measurements *measurements = &data->lab.measurements;
    if (measurements->match_count == 0 || measurements->matches[0].expression.count == 0)
        return fail("there are no residuals; a line like 'match A.y = [y]' compares the scene with "
                    "a table");
    Runner runner = {.next_report = runner_first_report()};
    Experiment experiment = {.unknown_count = 0};
    LabRun run = {.lab = NULL};
    const bool is_ready = fill_experiment(&experiment, model);
    TrialStatus status = TRIAL_PENDING;
    lab_run_begin(&run, &data->lab, &experiment, (Values){{0}}, lab_all_rows(&data->lab, false),
                  INFINITY);
    while (is_ready && (status = lab_run_work(&run, RUNNER_WORK_SLICE)) == TRIAL_PENDING)
        if (runner_is_due_to_report(&runner))
            runner_report(&runner, line_of("row %zu of %zu", run.done, run.order.count));
    runner_end(&runner);
    if (is_ready && status != TRIAL_DONE)
        fail("%s", run.fault.text);
    if (status == TRIAL_DONE && run.approximation.text[0])
        fail("warning: %s", run.approximation.text);
    lab_run_free(&run);
    experiment_free(&experiment);
    return status == TRIAL_DONE ? print_points(measurements, options) : EXIT_FAILED;
}

static bool pose(Fit *fit, const LabData *data, const Model *model, const Options *options)
{
    Report report = {.count = 0};
    for (size_t i = 0; i < options->fitted.count; i++) {
        Cursor cursor = cursor_on(options->fitted.items[i], &model->script->catalogue, &report);
        if (experiment_read_unknown(&fit->experiment, &cursor))
            cursor_expect_end(&cursor);
    }
    if (report.errors == 0 && !fill_experiment(&fit->experiment, model))
        return false;
    if (report.errors == 0)
        fit_begin(fit, model->script, &data->table, &report);
    /* Any warning about the table was given when the scene was opened. */
    return report.errors == 0 || output_report(&report, FLAGS[FLAG_FIT].name) == EXIT_DONE;
}

static ExitStatus find_fit(Fit *fit)
{
    Runner runner = {.next_report = runner_first_report()};
    FitStatus status = FIT_PENDING;
    while ((status = fit_work(fit, RUNNER_WORK_SLICE)) == FIT_PENDING)
        if (runner_is_due_to_report(&runner))
            runner_report(&runner, line_of("fitting, after %zu runs", fit->runs));
    runner_end(&runner);
    for (size_t i = 0; i < fit->remark_count; i++)
        fail(status == FIT_DONE ? "warning: %s" : "%s", fit->remarks[i].text);
    return status == FIT_DONE ? EXIT_DONE : EXIT_FAILED;
}

static ExitStatus print_fit(const Fit *fit, const Options *options)
{
    csv_text(options, "name", true);
    csv_text(options, "value", false);
    csv_text(options, "error", false);
    for (size_t i = 0; i < fit->experiment.unknown_count; i++) {
        putchar('\n');
        csv_text(options, fit->experiment.unknowns[i].name.text, true);
        csv_number(options, fit->values.of[i], false);
        csv_number(options, fit->errors.of[i], false);
    }
    putchar('\n');
    return output_finish();
}

static ExitStatus apply_fit(Fit *fit, Model *model)
{
    Report report = {.count = 0};
    Model fitted = {0};
    Buffer *overrides = &fit->experiment.overrides;
    experiment_write_values(&fit->experiment, fit->values.of, overrides);
    if (!model_load_text(buffer_text(&model->script->text), overrides->bytes, &fitted, &report))
        return output_report(&report, FLAGS[FLAG_FIT].name);
    model_free(model);
    *model = fitted;
    return EXIT_DONE;
}

ExitStatus lab_fit(LabData *data, Model *model, const Options *options, Line *result)
{
    Fit *fit = xcalloc(1, sizeof *fit);
    ExitStatus status = pose(fit, data, model, options) ? find_fit(fit) : EXIT_FAILED;
    if (status == EXIT_DONE) {
        *result = fit_result(fit, &model->script->start);
        status = options_print_fit(options) ? print_fit(fit, options) : apply_fit(fit, model);
    }
    fit_free(fit);
    free(fit);
    return status;
}
