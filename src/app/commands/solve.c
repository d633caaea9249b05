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

static bool read_question(Cursor *cursor, Question *question, double now)
{
    do {
        if (!question_read_unknown(question, cursor))
            return false;
    } while (cursor_accept(cursor, ',') || cursor_accept(cursor, ';'));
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

static bool answer(App *app, const char *text)
{
    Timeline *timeline = &app->player.timeline;
    Report report = {.count = 0};
    Cursor cursor = cursor_on(text, &timeline->script->catalogue, &report);
    question_free(&app->solve);
    if (read_question(&cursor, &app->solve, player_present_time(&app->player)) &&
        !edits_write(&timeline->edits, &timeline->original, timeline->script, WRITE_ALL,
                     &app->solve.experiment.text, &(Report){.count = 0}))
        report_out_of_memory(&report);
    app->is_solving = report.errors == 0;
    if (app->is_solving)
        player_pause(&app->player, true);
    else
        app_reject(app, &report);
    return app->is_solving;
}

void solving_ask(App *app, int argument)
{
    if (app_scene(app)->parameters.count == 0)
        app_say(app, line_of(NO_PARAMETERS));
    else
        prompt_open(app, "Solve, like u: A.x = 30 when A.y = 0", (Line){""}, answer);
}

void solving_ask_fit(App *app, int argument)
{
    app_say(app, line_of("This scene has no measurements to fit."));
}

Line solving_progress(const App *app)
{
    return line_of("Solving, after %zu runs. Any key interrupts.", app->solve.trials);
}

static void move_sliders(App *app)
{
    const Question *solve = &app->solve;
    const size_t count = solve->experiment.unknown_count;
    Line told = {""};
    for (size_t i = 0; i < count; i++) {
        const char *name = solve->experiment.unknowns[i].name.text;
        const Parameter parameter = *names_find_parameter(app_scene(app), span_of(name));
        const double value = solve->cells.items[i];
        told =
            line_of("%s%s%s = %s", told.text, i > 0 ? " and " : "", name,
                    number_with_unit(value / parameter.unit.factor, 6, parameter.unit.text).text);
        if (!apply_edit(app, (Edit){line_of("let %s = %s", name, number_exact(value).text),
                                    .is_minor = true, .joins_last = i > 0}))
            return;
    }
    viewing_show(app, SHOW_SLIDERS);
    if (!isnan(solve->cells.items[count]))
        player_jump(&app->player, solve->cells.items[count]);
    app_say(app, solve->points.count > 1
                     ? line_of("The first of %zu solutions is %s. %s", solve->points.count,
                               told.text, question_remark(solve).text)
                     : line_of("The solution is %s. %s", told.text, question_remark(solve).text));
}

bool solving_work(App *app)
{
    if (!app->is_solving)
        return false;
    const QuestionStatus status = question_work(&app->solve, TIMELINE_WORK_SLICE);
    if (status == QUESTION_PENDING)
        return true;
    const bool is_solved = status == QUESTION_DONE && app->solve.points.count > 0;
    app->is_solving = false;
    app->guide.has_failed |= !is_solved;
    if (is_solved)
        move_sliders(app);
    else
        app_say(app,
                status == QUESTION_DONE ? question_why_unsolved(&app->solve) : line_of(NO_MEMORY));
    question_free(&app->solve);
    return true;
}
