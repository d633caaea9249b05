/* The sliders, each of which sets a parameter and replays the scene to the same time; and the runs
 * that try other values between frames: to solve, to fit, and to plot against a parameter. */
#include "app/commands/actions.h"
#include "base/hash.h"
#include "scene/expressions/parser.h"
#include "scene/files/save.h"

enum { USUAL_POINTS = 61, MOST_STEPS = 200 }; /* of a sweep */

static bool require_parameters(App *app)
{
    return app_scene(app)->parameters.count > 0 ||
           refuse(app, "This scene has no parameters. A line like 'let k = 1' makes one.");
}

void slider_set(App *app, double value)
{
    const EditList *edits = app_edits(app);
    const Parameter *parameter = &app_scene(app)->parameters.items[app->slider];
    const SliderRange range = slider_range(parameter);
    value = clamp(number_tidy(range.min + round((value - range.min) / range.step) * range.step),
                  range.min, range.max);
    value = zero_if_below(value, 1e-9 * range.step);
    const Edit edit = {parameter_statement(app_scene(app), parameter, value), .is_minor = true,
                       .replaces_last =
                           edits->count > 0 && edits_version(edits) == app->slider_edit};
    if (value != parameter->value && edit_make(app, edit))
        app->slider_edit = edits_version(edits);
}

void slider_move(App *app, int argument)
{
    if (!require_parameters(app))
        return;
    app_show(app, SHOW_SLIDERS);
    app->slider %= app_scene(app)->parameters.count;
    const Parameter *parameter = &app_scene(app)->parameters.items[app->slider];
    slider_set(app, parameter->value + argument * slider_range(parameter).step);
}

void slider_next(App *app, int argument)
{
    const size_t count = app_scene(app)->parameters.count;
    if (app_has_sliders(app))
        app->slider = (app->slider + (argument > 0 ? 1 : count - 1)) % count;
    app->slider_edit = 0;
    if (require_parameters(app))
        app_show(app, SHOW_SLIDERS);
}

/* Sets the unknowns, so that one undo takes them all back. False if an edit is refused. */
static bool move_sliders(App *app, const Experiment *experiment, const double *values)
{
    for (size_t i = 0; i < experiment->unknown_count; i++) {
        const Line statement =
            line_of("let %s = %s", experiment->unknowns[i].name.text, number_exact(values[i]).text);
        if (!edit_make(app, (Edit){statement, .is_minor = true, .is_scripted = app->guide.is_busy,
                                   .joins_last = i > 0}))
            return false;
    }
    app_show(app, SHOW_SLIDERS);
    return true;
}

/* Gives an experiment the scene as it stands, edits included. */
static bool write_scene(App *app, Experiment *experiment, Report *report)
{
    Buffer text = {0};
    if (timeline_write(&app->player.timeline, WRITE_ALL, &text, report))
        source_leave_out_rows(buffer_text(&text), &experiment->text);
    buffer_free(&text);
    return report->errors == 0;
}

static bool read_unknowns(Cursor *cursor, Experiment *experiment)
{
    do {
        if (!experiment_read_unknown(experiment, cursor))
            return false;
    } while (cursor_accept(cursor, ',') || cursor_accept(cursor, ';'));
    return true;
}

/* With no ending, the goal is to be met at the time on show. */
static bool read_question(Cursor *cursor, Question *question, double now)
{
    Experiment *experiment = &question->experiment;
    if (!read_unknowns(cursor, experiment))
        return false;
    if (!cursor_accept(cursor, ':'))
        return cursor_error(cursor,
                            "expected ':' and a goal; write it like u: A.x = 30 when A.y = 0");
    do {
        if (!question_read_goal(question, cursor))
            return false;
    } while (cursor_accept(cursor, ';'));
    if (cursor_accept_word(cursor, "when")) {
        experiment->ending = cursor_rest(*cursor);
        return parse_condition(cursor, &(Condition){0});
    }
    experiment->until = now;
    return !cursor_accept_word(cursor, "until") ||
           parse_value(cursor, FOR_A_TIME, &experiment->until);
}

static bool answer_solve(App *app, const char *text, Report *report)
{
    Cursor cursor = cursor_on(text, &app_script(app)->final_scene, report);
    question_free(&app->solve);
    if (!read_question(&cursor, &app->solve, player_present_time(&app->player)) ||
        !cursor_expect_end(&cursor) || !question_begin_solve(&app->solve, cursor.scene, report) ||
        !write_scene(app, &app->solve.experiment, report))
        return false;
    app->solving = SOLVING_GOALS;
    player_pause(&app->player, true);
    return true;
}

void solve_ask(App *app, int argument)
{
    if (require_parameters(app))
        prompt_open(app, "Solve, like u: A.x = 30 when A.y = 0", "", answer_solve);
}

static bool show_solution(App *app)
{
    const Question *solve = &app->solve;
    const size_t count = solve->experiment.unknown_count;
    if (solve->points.count == 0)
        return refuse(app, "%s", question_why_unsolved(solve).text);
    Line values = {""};
    for (size_t i = 0; i < count; i++) {
        const char *name = solve->experiment.unknowns[i].name.text;
        const Unit unit = names_find_parameter(app_scene(app), span_of(name))->unit;
        values = line_of("%s%s%s = %s", values.text, i > 0 ? ", " : "", name,
                         number_with_unit(solve->cells.items[i] / unit.factor, 6, unit.text).text);
    }
    if (!move_sliders(app, &solve->experiment, solve->cells.items))
        return false;
    if (!isnan(solve->cells.items[count]))
        player_jump(&app->player, solve->cells.items[count]);
    const Line remark = question_remark(solve);
    if (solve->points.count > 1)
        say(app, "The first of %zu solutions is %s. %s", solve->points.count, values.text,
            remark.text);
    else
        say(app, "The solution is %s. %s", values.text, remark.text);
    return true;
}

/* Finds the measurements again if the scene has changed. A watcher and a kiosk open no file, so
 * there a scene that names one plays without them. */
static void refresh_lab(App *app)
{
    LabWork *work = &app->lab_work;
    const Script *script = app_script(app);
    const size_t version = edits_version(app_edits(app));
    if (script->lab.count == 0 || version == work->edits_version)
        return;
    const Storage *storage = app->setup.watches ? NULL : app->setup.storage;
    const TableFiles files = {scene_file(app), storage ? storage->exists : NULL,
                              storage ? storage->read : NULL};
    Report report = {0};
    if (work->edits_version == 0 && !source_read(script, files, &work->table, &report))
        table_free(&work->table);
    work->edits_version = version;
    lab_run_free(&work->run);
    experiment_free(&work->experiment);
    work->is_busy = (work->table.lines.count > 0 || !source_statement(script)) &&
                    lab_open(&work->lab, script, &work->table, &report) &&
                    write_scene(app, &work->experiment, &report);
    lab_run_begin(&work->run, &work->lab, &work->experiment, (Values){{0}},
                  lab_all_rows(&work->lab, true), INFINITY);
    if (report.errors > 0)
        say(app, "The measurements cannot be shown: %s", report_sentence(&report).text);
}

/* Plots the measurements when they are first read. A table with no model fills the screen. */
static void show_measurements(App *app)
{
    const Measurements *measurements = app_measurements(app);
    if (app->lab_work.was_shown || measurements->match_count == 0 || measurements->rows.count == 0)
        return;
    app->lab_work.was_shown = true;
    if (app_script(app)->step_count == 0) /* a lesson chooses its own moment */
        app_show(app, SHOW_PLOT);
    app->showing.fills_screen |= measurements->matches[0].expression.count == 0;
    if (measurements->has_run_for_each_row)
        return;
    Trace *trace = &app->player.timeline.trace;
    Model start;
    trace->duration = measurements->rows.items[measurements->rows.count - 1].across - trace->start;
    if (app->framing.is_open && model_start(app_script(app), &start)) {
        app_fit_view(app, &start, trace->duration);
        model_free(&start);
    }
}

void solving_show_fit(App *app, Line result)
{
    refresh_lab(app);
    app->lab_work.lab.measurements.result = result;
}

void embed_measurements(App *app, Buffer *text)
{
    refresh_lab(app);
    source_carry_rows(&app->lab_work.lab, text);
}

static bool answer_fit(App *app, const char *text, Report *report)
{
    Cursor cursor = cursor_on(text, &app_script(app)->final_scene, report);
    fit_free(&app->fit);
    if (!read_unknowns(&cursor, &app->fit.experiment) || !cursor_expect_end(&cursor) ||
        !write_scene(app, &app->fit.experiment, report) ||
        !fit_begin(&app->fit, app_script(app), &app->lab_work.table, report))
        return false;
    app->solving = SOLVING_FIT;
    player_pause(&app->player, true);
    return true;
}

/* Suggests the parameters that no row sets, if there are not too many. */
void fit_ask(App *app, int argument)
{
    refresh_lab(app);
    const Measurements *measurements = app_measurements(app);
    const Scene *scene = &app_script(app)->start;
    Line names = {""};
    for (size_t i = 0; i < scene->parameters.count && scene->parameters.count <= MOST_UNKNOWNS;
         i++) {
        const char *name = scene_string(scene, scene->parameters.items[i].name);
        if (!lab_sets_parameter(app_script(app), name))
            names = line_of("%s%s%s", names.text, names.text[0] ? ", " : "", name);
    }
    if (measurements->match_count == 0) /* with no table, it fits the view to the scene */
        view_fit(app, 0);
    else if (measurements->matches[0].expression.count == 0)
        say(app, "There is nothing to fit. A line like 'match A.y = [y]' compares the scene with a "
                 "table.");
    else if (require_parameters(app))
        prompt_open(app, "Fit, like g, u=0..5", names.text, answer_fit);
}

static bool show_fit(App *app, WorkStatus status)
{
    const Fit *fit = &app->fit;
    if (status != WORK_DONE)
        return refuse(app, "%s", fit->remarks[0].text);
    if (!move_sliders(app, &fit->experiment, fit->values.of))
        return false;
    const Line result = fit_result(fit, app_scene(app));
    solving_show_fit(app, result);
    if (!app->guide.is_busy) /* a step leaves no message, and the graph has the result */
        app_tell(app, fit->remark_count > 0 ? fit->remarks[0]
                                            : line_of("The best fit is %s.", result.text));
    return true;
}

bool solving_work(App *app)
{
    LabWork *work = &app->lab_work;
    if (app->solving != SOLVING_NOTHING) {
        const bool is_fit = app->solving == SOLVING_FIT;
        const WorkStatus status =
            is_fit ? fit_work(&app->fit, WORK_SLICE) : question_work(&app->solve, WORK_SLICE);
        if (status != WORK_PENDING) {
            app->solving = SOLVING_NOTHING;
            app->guide.has_failed |= !(is_fit ? show_fit(app, status) : show_solution(app));
        }
        return true;
    }
    refresh_lab(app);
    show_measurements(app);
    if (!work->is_busy)
        return false;
    const WorkStatus status = lab_run_work(&work->run, WORK_SLICE);
    work->is_busy = status == WORK_PENDING;
    if (status == WORK_FAILED)
        app_tell(app, work->run.fault);
    return true;
}

static void begin_sweep(App *app, const Curves *curves, const char *name)
{
    Question *question = &app->sweep.question;
    const Scene *scene = &app_script(app)->start;
    const Parameter *parameter = &scene->parameters.items[curves->parameter];
    const SliderRange range = slider_range(parameter);
    const bool has_steps = (range.max - range.min) / parameter->step <= MOST_STEPS;
    Report report = {0};
    Cursor unknown = cursor_on(name, scene, &report);
    question_free(question);
    *question = question_empty();
    question->experiment.ending = curves->ending;
    for (size_t i = 0; i < curves->count; i++)
        ARRAY_PUSH(question->experiment.measures, curves->texts[i]);
    app->sweep.is_busy =
        write_scene(app, &question->experiment, &report) &&
        experiment_read_unknown(&question->experiment, &unknown) &&
        question_begin_sweep(question, scene, has_steps ? 0 : USUAL_POINTS, &report);
}

/* A sweep restarts after any edit, except one of the swept parameter, which only moves the mark on
 * the curve. */
bool sweep_work(App *app)
{
    Sweep *sweep = &app->sweep;
    const Curves *curves = &app->player.timeline.trace.curves;
    const Scene *scene = &app_script(app)->start;
    if (curves->count == 0 || !curves->is_sweep) {
        sweep->edits_hash = 0;
        return sweep->is_busy = false;
    }
    const char *name = scene_string(scene, scene->parameters.items[curves->parameter].name);
    uint64_t hash = 1;
    for (const Edit *edit = app_edits(app)->items; edit != ARRAY_END(*app_edits(app)); edit++)
        if (!span_equals(parameter_set_by(edit->statement.text), name))
            hash = 31 * hash + hash_bytes(edit->statement.text, strlen(edit->statement.text)) +
                   edit->is_from_start;
    if (hash != sweep->edits_hash)
        begin_sweep(app, curves, name);
    sweep->edits_hash = hash;
    sweep->is_busy = sweep->is_busy && question_work(&sweep->question, WORK_SLICE) == WORK_PENDING;
    return sweep->is_busy;
}
