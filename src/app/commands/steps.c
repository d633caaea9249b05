/* The steps of a lesson: moving between them, carrying out their `do` lines, and checking those. */
#include "app/commands/actions.h"
#include "app/state/step_text.h"
#include "scene/statements/apply.h"
#include "scene/statements/read.h"

/* The teacher may have played on, past the moment that the last step ended at, so the next goes
 * back there. Their edits stay. */
static void begin_step(App *app)
{
    Guide *guide = &app->guide;
    Player *player = &app->player;
    const Checkpoint left = checkpoint_of(app);
    ARRAY_PUSH(guide->checkpoints, left);
    Poll *poll = app_current_poll(app);
    if (poll)
        poll->is_closed = poll->ballots.count > 0;
    step_remember(app);

    guide->step_end = (StepEnd){0};
    guide->next_line = app_step(app, ++guide->step).text;
    guide->is_busy = true;
    guide->skips_playing = app->showing.wait_failed = app->showing.shows_answers = false;
    player_pause(player, true);
    if (guide->step == 1)
        player_jump(player, app_start(app));
    else if (left.end.is_paused && left.bookmark.time != left.end.bookmark.time)
        player_go_to(player, left.end.bookmark);
}

void steps_next(App *app, int argument)
{
    if (app->setup.watches)
        say(app, "The teacher turns the steps.");
    else if (app->guide.is_busy)
        app->guide.skips_playing = true;
    else if (app_script(app)->step_count == 0)
        say(app, "This scene has no steps. l lists the lessons.");
    else if (app->guide.step >= app_script(app)->step_count)
        say(app, "That was the last step. l lists the lessons.");
    else
        begin_step(app);
}

void steps_begin(App *app)
{
    if (app_script(app)->step_count > 0 && !app->setup.watches)
        begin_step(app);
}

static void go_back(App *app)
{
    Guide *guide = &app->guide;
    if (!checkpoint_restore(app, &guide->checkpoints.items[guide->checkpoints.count - 1]))
        return;
    guide->step = --guide->checkpoints.count;
    checkpoint_free(&guide->checkpoints.items[guide->step]);
    guide->next_line = app_step(app, guide->step).end;
    guide->is_busy = true;
}

/* Whether the teacher has made edits of their own since the step was reached. */
static bool would_lose_edits(const App *app)
{
    const EditList *kept = &app->guide.checkpoints.items[app->guide.checkpoints.count - 1].edits;
    const size_t last = timeline_last_serial(&app->player.timeline);
    for (size_t i = 0; i < kept->count; i++)
        if (kept->items[i].serial == last)
            return false;
    return last != 0 && app_has_unsaved_edits(app) && app->setup.storage;
}

void steps_previous(App *app, int argument)
{
    if (app->guide.checkpoints.count == 0)
        say(app, app->setup.watches ? "The teacher turns the steps." : "There is no earlier step.");
    else if (would_lose_edits(app))
        confirm_open(app, line_of("That takes back the edits that you made in this step. Go back?"),
                     go_back);
    else
        go_back(app);
}

/* The action that a `do` line names, and the answer to its prompt. NULL if the line is a statement
 * or a phrase such as `go to`. */
static const Action *do_line_action(const Statement *line, Line *answer)
{
    Cursor cursor = cursor_on(line->text.start, NULL, NULL);
    const Word name = cursor_word(&cursor);
    *answer = cursor_rest(cursor);
    return line->action == DO_OTHER ? action_named(name.text) : NULL;
}

/* Whether some line of the text sets the parameter that this line does. */
static bool is_set_again(const char *line, const Buffer *text)
{
    const Span name = parameter_set_by(line);
    Cursor other = cursor_on(buffer_text(text), NULL, NULL);
    while (!span_equals(parameter_set_by(other.spot.at), span_text(name).text))
        if (!cursor_next_line(&other))
            return false;
    return name.length > 0;
}

/* Whether an edit of the teacher's, or a parameter that was given with --set, still holds. */
static bool teacher_has_changed_motion(const Timeline *timeline)
{
    Buffer later = {0};
    bool has_changed = false;
    for (size_t i = timeline->edits.count; i-- > 0;) {
        const char *line = timeline->edits.items[i].statement.text;
        has_changed |= !timeline->edits.items[i].is_scripted && strncmp(line, "plot ", 5) != 0 &&
                       !is_set_again(line, &later);
        buffer_printf(&later, "%s\n", line);
    }
    Cursor given = cursor_on(buffer_text(&timeline->original.script->overrides), NULL, NULL);
    do
        has_changed |=
            parameter_set_by(given.spot.at).length > 0 && !is_set_again(given.spot.at, &later);
    while (cursor_next_line(&given));
    buffer_free(&later);
    return has_changed;
}

/* Works out the true value of a step's guess, now that the next step has played. */
static void reveal(App *app, size_t number)
{
    const Step step = app_step(app, number);
    const Expression guess = step_guess(app_script(app), &step);
    const double truth = step.guess != 0 ? braces_value(&guess, app_model(app), &app->scales) : NAN;
    app_prediction(app, number)->truth = truth;
    for (Poll *poll = app->polls.items; poll != ARRAY_END(app->polls); poll++)
        if (poll->scene == app->scenes_opened && poll->step == number)
            poll->truth = truth;
}

static void finish_step(App *app)
{
    const Step step = app_step(app, app->guide.step);
    StepEnd *end = &app->guide.step_end;
    /* What has been played beyond this moment would give the answer away on a graph. */
    if (step_asks(&step) || app->guide.step == 1)
        trace_forget_from(&app->player.timeline.trace, nextafter(app_time(app), INFINITY));
    if (end->is_known || app->guide.step == 0)
        return;
    *end =
        (StepEnd){true, app->player.paused, player_bookmark(&app->player), app->showing.selected};
    reveal(app, app->guide.step - 1);
    if (step.goal != 0 && app_scene(app)->parameters.count > 0)
        app_show(app, SHOW_SLIDERS);
    if (teacher_has_changed_motion(&app->player.timeline))
        say(app, "You have changed the scene, so the text may not hold.");
}

/* An action, with the answer to its prompt; or else a statement. A first step often puts the
 * sliders back, but it leaves alone what was given with --set. */
static bool perform_other(App *app, const Statement *line)
{
    Line answer;
    const Action *action = do_line_action(line, &answer);
    if (!action)
        return (app->guide.step == 1 &&
                is_set_again(line->text.start, &app_original(app)->overrides)) ||
               edit_make(app, (Edit){.statement = line_of("%.*s", (int)line->text.length,
                                                          line->text.start)});
    if (answer.text[0] && action->run == graph_ask_readout)
        app->showing.readout = (Line){""};
    action->run(app, action->argument);
    return app->mode != UI_PROMPT || !answer.text[0] || prompt_answer(app, answer.text);
}

/* False, having said why, if it is refused. */
static bool perform(App *app, const Statement *line)
{
    Player *player = &app->player;
    const bool plays = line->action == DO_PLAY_UNTIL;
    switch (line->action) {
    case DO_SHOW:
        for (Show show = SHOW_COUNT; show-- > 0;)
            if (is_shown(line->values.items[0].choice, show))
                app_show(app, show);
        break;
    case DO_HIDE:
        app->showing.shown &= ~line->values.items[0].choice;
        break;
    case DO_GO_TO:
    case DO_PLAY_UNTIL:
        if (line->condition)
            player_find_condition(player, line->condition, plays);
        else
            (plays ? player_play_until : player_jump)(player, greater(line->time, app_start(app)));
        break;
    case DO_PLAY:
        player_pause(player, false);
        break;
    case DO_OTHER:
        return perform_other(app, line);
    }
    return true;
}

bool steps_work(App *app)
{
    Guide *guide = &app->guide;
    Player *player = &app->player;
    if (!guide->is_busy || app->setup.watches || app->mode != UI_NORMAL ||
        player->seek != SEEK_NONE || app->solving != SOLVING_NOTHING)
        return false;
    if (guide->skips_playing && player->stop_at < INFINITY) {
        player_go_to(player, (Bookmark){.time = player->stop_at});
        return true;
    }
    if (player->stop_at < INFINITY || (player->paused && player->is_pending))
        return false;
    const size_t end = app_step(app, guide->step).end;
    while (guide->next_line < end && app_line(app, guide->next_line)->keyword.type != KEYWORD_DO)
        guide->next_line++;
    if (model_lacks_readouts(&player->shown))
        return true;
    guide->is_busy = guide->next_line < end;
    if (!guide->is_busy) {
        finish_step(app);
        return false;
    }

    const size_t serial = player->timeline.last_serial;
    const Line message = app->message;
    if (perform(app, app_line(app, guide->next_line++)))
        app->message = message;
    else
        guide->has_failed = true;
    /* The teacher is not asked about saving the edits that a lesson makes. */
    EditList *edits = &player->timeline.edits;
    for (Edit *edit = edits->items; edit != ARRAY_END(*edits); edit++)
        if (edit->serial > serial)
            edit->is_minor = edit->is_scripted = true;
    return true;
}

/* The search has a run of its own from the start, so that it misses nothing between frames. */
bool goal_work(App *app)
{
    GoalSearch *goal = &app->goal;
    const size_t version = edits_version(app_edits(app));
    const size_t step = app->guide.is_busy ? 0 : app->guide.step;
    if (step != goal->step || version != goal->edits_version) {
        const size_t index = app_step(app, step).goal;
        Model start = {0};
        search_free(&goal->search);
        *goal = (GoalSearch){step, version, .met_at = INFINITY};
        if (index != 0 && model_start(app_script(app), &start))
            search_begin(&goal->search, &start, app_line(app, index)->condition,
                         search_horizon(&start));
        model_free(&start);
        return true;
    }
    if (!goal->search.model.world || model_time(&goal->search.model) > app_time(app))
        return false;
    const SearchStatus status = search_work(&goal->search, WORK_SLICE);
    if (status == SEARCH_FOUND)
        goal->met_at = model_time(&goal->search.model);
    if (status != SEARCH_PENDING)
        search_free(&goal->search);
    return true;
}

/* Applies a line's effect on the overlays and the panels, without running it. */
static void predict_showing(const Statement *line, Showing *showing)
{
    const Action *action = do_line_action(line, &(Line){""});
    if (line->action == DO_SHOW)
        showing->shown |= line->values.items[0].choice;
    else if (line->action == DO_HIDE)
        showing->shown &= ~line->values.items[0].choice;
    else if (!action && strncmp(line->text.start, "plot ", 5) == 0)
        showing->shown |= show_bit(SHOW_PLOT);
    else if (action && action->run == view_toggle)
        showing->shown ^= show_bit((Show)action->argument);
    else if (action && action->run == graph_fill_screen)
        showing->fills_screen = !showing->fills_screen;
}

LessonLayout steps_plan_layout(const App *app)
{
    const Script *script = app_script(app);
    Showing showing = {.shown = script->start.settings.shown};
    ShowSet shown[MOST_PLANNED];
    size_t count = 0;
    for (; count < script->step_count && count < MOST_PLANNED; count++) {
        const Step step = script_step(script, count + 1);
        for (size_t index = step.text; index < step.end; index++)
            if (script->lesson_lines.items[index]->keyword.type == KEYWORD_DO)
                predict_showing(script->lesson_lines.items[index], &showing);
        if (step.goal != 0 && script->start.parameters.count > 0)
            showing.shown |= show_bit(SHOW_SLIDERS);
        const ShowSet covered = panels_among(showing.shown) & ~show_bit(SHOW_SLIDERS);
        shown[count] = showing.shown & ~(showing.fills_screen ? covered : 0);
    }
    return count > 0 ? layout_plan(app, shown, count) : (LessonLayout){.is_made = true};
}

/* Checks the syntax and the names of a statement, and records any name that it gives. Overlaps show
 * only when it is run. In a scene with timed changes the names may differ by then, so errors are
 * ignored. */
static void check_statement(const Script *script, Cursor cursor, Scene *scene)
{
    Report ignored = {0};
    Statement statement = {0};
    Placements placements = {0};
    cursor.report = script->changes.count > 0 ? &ignored : cursor.report;
    if (statement_read(cursor, &statement))
        statement_try(&statement, (Target){scene, NULL, &placements, cursor.report}, &(Outcome){0});
    ARRAY_FREE(placements);
    statement_free(&statement);
}

static void check_action(const Script *script, const Statement *line, Scene *scene, Report *report)
{
    const Cursor start = {statement_spot(line, line->text.start), report, scene, .is_timed = true};
    const Action *action = do_line_action(line, &(Line){""});
    const Keyword keyword = keyword_read(&(Cursor){.spot = start.spot});
    if (line->action != DO_OTHER)
        statement_check_names(line, 0, scene, report);
    else if (action ? action->flags & USER_ONLY : keyword.type >= KEYWORD_RESUME)
        report_error(report, start.spot, "a step cannot do %s", cursor_quote(&start).text);
    else if (!action && keyword.type == KEYWORD_UNKNOWN)
        report_error(
            report, start.spot,
            "%s is not an action or a statement; try show, hide, select, go to, play until or let",
            cursor_quote(&start).text);
    else if (line->text.length >= EDIT_MOST_TEXT)
        report_error(report, start.spot, "this passes the limit of %d bytes for an action",
                     EDIT_MOST_TEXT);
    else if (!action && keyword_can_be_timed(keyword))
        check_statement(script, start, scene);
}

/* A step's other lines are checked after its actions, which may add what they name; and a guess
 * after those of the next step. */
bool app_check(const Model *model, Report *report)
{
    const Script *script = model->script;
    const Statement *const *lines = script->lesson_lines.items;
    Scene scene = {0};
    size_t guess = 0;
    if (script->lesson_lines.count > 0)
        scene_copy(&script->final_scene, &scene);
    for (size_t number = 1; number <= script->step_count; number++) {
        const Step step = script_step(script, number);
        for (size_t index = step.text; index < step.end; index++)
            if (lines[index]->keyword.type == KEYWORD_DO)
                check_action(script, lines[index], &scene, report);
        for (size_t index = step.text; index < step.end; index++) {
            Report trial = {0};
            if (keyword_takes_text(lines[index]->keyword) &&
                !statement_check_names(lines[index], 0, &scene, &trial))
                report_warning(report, statement_spot(lines[index], lines[index]->text.start),
                               "some braces here will have no value: %s",
                               report_headline(&trial)->text);
        }
        if (step.goal != 0)
            statement_check_names(lines[step.goal], 0, &scene, report);
        if (guess != 0)
            statement_check_names(lines[guess], 0, &scene, report);
        guess = step.guess;
        if (number == script->step_count && (step.guess != 0 || step.right != 0))
            report_warning(report, statement_spot(lines[step.text], lines[step.text]->text.start),
                           "this question needs a step after it, to reveal the answer");
    }
    scene_free(&scene);
    return report->errors == 0;
}
