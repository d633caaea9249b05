#include "app/commands/solve.h"

#include "app/commands/apply.h"
#include "app/commands/view.h"
#include "app/state/prompt.h"
#include "scene/data/names.h"
#include "scene/expressions/typed.h"

/* With no ending, the goal is to be met at the time on show. */
static bool read_ending(Cursor *cursor, Experiment *experiment, double now)
{
    if (cursor_accept_word(cursor, "when")) {
        experiment->ending = cursor_rest(*cursor);
        return parse_condition(cursor, &(Condition){.count = 0});
    }
    experiment->until = now;
    return !cursor_accept_word(cursor, "until") ||
           parse_value(cursor, FOR_A_TIME, &experiment->until);
}

static bool read_unknowns(Cursor *cursor, Experiment *experiment)
{
    do {
        if (!experiment_read_unknown(experiment, cursor))
            return false;
    } while (cursor_accept(cursor, ',') || cursor_accept(cursor, ';'));
    return true;
}

static bool read_question(Cursor *cursor, Question *question, double now)
{
    if (!read_unknowns(cursor, &question->experiment))
        return false;
    if (!cursor_accept(cursor, ':')) {
        report_error(cursor->report, cursor->spot,
                     "expected ':' and a goal; write it like u: A.x = 30 when A.y = 0");
        return false;
    }
    do {
        if (!question_read_goal(question, cursor))
            return false;
    } while (cursor_accept(cursor, ';'));
    return read_ending(cursor, &question->experiment, now) && cursor_expect_end(cursor) &&
           question_begin_solve(question, cursor->scene, cursor->report);
}

static bool begin_search(App *app, const Report *report)
{
    app->is_solving = report->errors == 0;
    if (app->is_solving)
        player_pause(&app->player, true);
    else
        app_reject(app, report);
    return app->is_solving;
}

static bool answer(App *app, const char *text)
{
    Timeline *timeline = &app->player.timeline;
    Report report = {.count = 0};
    Cursor cursor = cursor_on(text, &timeline->script->catalogue, &report);
    question_free(&app->solve);
    lab_work_end_fit(&app->sweep.lab);
    if (read_question(&cursor, &app->solve, player_present_time(&app->player)))
        sweep_write_scene(timeline, &app->solve.experiment, &report);
    return begin_search(app, &report);
}

void solving_ask(App *app, int argument)
{
    if (app_scene(app)->parameters.count == 0)
        app_say(app, line_of(NO_PARAMETERS));
    else
        prompt_open(app, "Solve, like u: A.x = 30 when A.y = 0", (Line){""}, answer);
}

/* As one edit. Returns false, having said why, if it is refused. */
static bool move_sliders(App *app, const Experiment *experiment, const double *values)
{
    for (size_t i = 0; i < experiment->unknown_count; i++) {
        const Line statement =
            line_of("let %s = %s", experiment->unknowns[i].name.text, number_exact(values[i]).text);
        if (!apply_edit(app, (Edit){statement, .is_minor = true, .is_scripted = app->guide.is_busy,
                                    .joins_last = i > 0}))
            return false;
    }
    viewing_show(app, SHOW_SLIDERS);
    return true;
}

static void show_solution(App *app)
{
    const Question *solve = &app->solve;
    const size_t count = solve->experiment.unknown_count;
    Line told = {""};
    for (size_t i = 0; i < count; i++) {
        const char *name = solve->experiment.unknowns[i].name.text;
        const Unit unit = names_find_parameter(app_scene(app), span_of(name))->unit;
        told = line_of("%s%s%s = %s", told.text, i > 0 ? " and " : "", name,
                       number_with_unit(solve->cells.items[i] / unit.factor, 6, unit.text).text);
    }
    if (!move_sliders(app, &solve->experiment, solve->cells.items))
        return;
    if (!isnan(solve->cells.items[count]))
        player_jump(&app->player, solve->cells.items[count]);
    const Line remark = question_remark(solve);
    app_say(app, solve->points.count > 1
                     ? line_of("The first of %zu solutions is %s. %s", solve->points.count,
                               told.text, remark.text)
                     : line_of("The solution is %s. %s", told.text, remark.text));
}

static void work_on_solve(App *app)
{
    const QuestionStatus status = question_work(&app->solve, TIMELINE_WORK_SLICE);
    if (status == QUESTION_PENDING)
        return;
    const bool is_solved = status == QUESTION_DONE && app->solve.points.count > 0;
    app->is_solving = false;
    app->guide.has_failed |= !is_solved;
    if (is_solved)
        show_solution(app);
    else
        app_say(app,
                status == QUESTION_DONE ? question_why_unsolved(&app->solve) : line_of(NO_MEMORY));
    question_free(&app->solve);
}

/* A watcher and a kiosk open no file that a scene names. */
static void refresh_lab(App *app)
{
    const Storage *storage = app->setup.watches ? NULL : app->setup.storage;
    const TableFiles files = {app->lesson && app->lesson->path ? app->lesson->path : app->file.text,
                              storage ? storage->exists : NULL, storage ? storage->read : NULL};
    Timeline *timeline = &app->player.timeline;
    if (timeline->script->lab.count == 0 ||
        app->sweep.lab.edits_version == edits_version(&timeline->edits))
        return;
    Report report = {.count = 0};
    lab_work_refresh(&app->sweep.lab, timeline, files, &report);
    if (report.errors > 0)
        app_say(app, line_of("The measurements cannot be shown: %s",
                             line_as_sentence(report_headline(&report)->text).text));
}

void solving_show_fit(App *app, Line result)
{
    refresh_lab(app);
    app->sweep.lab.lab.measurements.result = result;
}

void solving_carry_rows(App *app, Buffer *text)
{
    refresh_lab(app);
    source_carry_rows(&app->sweep.lab.lab, text);
}

static bool answer_fit(App *app, const char *text)
{
    Timeline *timeline = &app->player.timeline;
    LabWork *work = &app->sweep.lab;
    Report report = {.count = 0};
    Cursor cursor = cursor_on(text, &timeline->script->catalogue, &report);
    lab_work_end_fit(work);
    work->fit = calloc(1, sizeof *work->fit);
    if (!work->fit)
        report_out_of_memory(&report);
    else if (read_unknowns(&cursor, &work->fit->experiment) && cursor_expect_end(&cursor) &&
             sweep_write_scene(timeline, &work->fit->experiment, &report))
        fit_begin(work->fit, timeline->script, &work->table, &report);
    return begin_search(app, &report);
}

/* Those that no row sets, if there are not too many. */
static Line free_parameters(const App *app)
{
    const Script *script = app->player.timeline.script;
    const Scene *scene = &script->start;
    Line names = {""};
    for (size_t i = 0; i < scene->parameters.count && scene->parameters.count <= MOST_UNKNOWNS; i++)
        if (!lab_sets_parameter(script, scene_string(scene, scene->parameters.items[i].name)))
            names = line_of("%s%s%s", names.text, names.text[0] ? ", " : "",
                            scene_string(scene, scene->parameters.items[i].name));
    return names;
}

void solving_ask_fit(App *app, int argument)
{
    refresh_lab(app);
    const Measurements *measurements = sweep_measurements(&app->sweep);
    if (measurements->match_count == 0 || measurements->matches[0].expression.count == 0)
        app_say(app, line_of("There is nothing to fit. A line like 'match A.y = [y]' compares the "
                             "scene with a table."));
    else if (app_scene(app)->parameters.count == 0)
        app_say(app, line_of(NO_PARAMETERS));
    else
        prompt_open(app, "Fit, like g, u=0..5", free_parameters(app), answer_fit);
}

static void work_on_fit(App *app)
{
    Fit *fit = app->sweep.lab.fit;
    const FitStatus status = fit_work(fit, TIMELINE_WORK_SLICE);
    if (status == FIT_PENDING)
        return;
    app->is_solving = false;
    app->guide.has_failed |= status != FIT_DONE;
    if (status != FIT_DONE) {
        app_say(app, status == FIT_FAILED ? fit->remarks[0] : line_of(NO_MEMORY));
    } else if (move_sliders(app, &fit->experiment, fit->values.of)) {
        const Line result = fit_result(fit, app_scene(app));
        solving_show_fit(app, result);
        if (!app->guide.is_busy) /* a step leaves no message, and the graph has the result */
            app_say(app, fit->remark_count > 0 ? fit->remarks[0]
                                               : line_of("The best fit is %s.", result.text));
    }
}

Line solving_progress(const App *app)
{
    const Fit *fit = app->sweep.lab.fit;
    return fit ? line_of("Fitting, after %zu runs. Any key interrupts.", fit->runs)
               : line_of("Solving, after %zu runs. Any key interrupts.", app->solve.trials);
}

bool solving_work(App *app)
{
    LabWork *work = &app->sweep.lab;
    if (app->is_solving) {
        (work->fit ? work_on_fit : work_on_solve)(app);
        return true;
    }
    lab_work_end_fit(work);
    refresh_lab(app);
    const bool was_busy = work->is_busy;
    const TrialStatus status = lab_work_compare(work);
    if (status == TRIAL_FAILED || status == TRIAL_NO_MEMORY)
        app_say(app, status == TRIAL_FAILED ? work->run.fault : line_of(NO_MEMORY));
    return was_busy;
}
