#include "app/guide/perform.h"

#include "app/commands/apply.h"
#include "app/commands/view.h"
#include "app/guide/do_lines.h"
#include "app/state/layout.h"
#include "app/state/step_text.h"
#include "render/state/wording.h"
#include "scene/expressions/typed.h"

/* The search has a run of its own from the start, so that it misses nothing between frames. */
static void begin(App *app, GoalWatch *goal)
{
    Script *script = app->player.timeline.script;
    const size_t cue = app_step(app, goal->step).goal;
    Model start;
    search_free(&goal->search);
    goal->met_at = INFINITY;
    goal->is_searching = false;
    if (cue == 0 || !model_start(script, &start))
        return;
    goal->is_searching = search_begin(&goal->search, &start, script->cues.items[cue]->condition,
                                      search_horizon(&start));
    model_free(&start);
}

bool goal_work(App *app)
{
    GoalWatch *goal = &app->quiz.goal;
    const size_t version = edits_version(&app->player.timeline.edits);
    const size_t step = app->guide.is_busy ? 0 : app->guide.step;
    if (step != goal->step || version != goal->edits_version) {
        goal->step = step;
        goal->edits_version = version;
        begin(app, goal);
        return true;
    }
    if (!goal->is_searching || model_time(&goal->search.model) > model_time(&app->player.shown))
        return false;
    const SearchStatus status = search_work(&goal->search, TIMELINE_WORK_SLICE);
    goal->is_searching = status == SEARCH_PENDING;
    goal->met_at = status == SEARCH_FOUND ? model_time(&goal->search.model) : INFINITY;
    return true;
}

static void foresee(const Statement *line, Showing *showing)
{
    const Action *action = do_line_action(line, &(Line){""});
    if (line->action == DO_SHOW)
        showing->shown |= line->values.items[0].choice;
    else if (line->action == DO_HIDE)
        showing->shown &= ~line->values.items[0].choice;
    else if (!action && strncmp(line->text.start, "plot ", 5) == 0)
        showing->shown |= show_bit(SHOW_PLOT);
    else if (action && action->run == viewing_toggle)
        showing->shown ^= show_bit((Show)action->argument);
    else if (action == action_named("full-graph"))
        showing->fills_screen = !showing->fills_screen;
}

Plan plan_lesson(const App *app)
{
    const Script *script = app->player.timeline.script;
    Showing showing = {.shown = script->start.settings.shown};
    ShowSet shown[MOST_PLANNED];
    size_t count = 0;
    for (; count < script->step_count && count < MOST_PLANNED; count++) {
        const Step step = script_step(script, count + 1);
        for (size_t cue = step.text; cue < step.end; cue++)
            if (script->cues.items[cue]->keyword.type == KEYWORD_DO)
                foresee(script->cues.items[cue], &showing);
        if (step.goal != 0 && script->start.parameters.count > 0)
            showing.shown |= show_bit(SHOW_SLIDERS);
        const ShowSet covered = panels_among(showing.shown) & ~show_bit(SHOW_SLIDERS);
        shown[count] = showing.shown & ~(showing.fills_screen ? covered : 0);
    }
    return count > 0 ? layout_plan(app, shown, count) : (Plan){.is_made = true};
}

/* What a lesson does is no edit of the teacher's, to be asked about saving. */
static void mark_scripted_since(App *app, size_t serial)
{
    EditList *edits = &app->player.timeline.edits;
    for (size_t i = 0; i < edits->count; i++)
        if (edits->items[i].serial > serial)
            edits->items[i].is_minor = edits->items[i].is_scripted = true;
}

/* Whether it sets a parameter that a later edit has set again. */
static bool is_replaced(const EditList *edits, size_t index)
{
    const char *statement = edits->items[index].statement.text;
    const size_t name_end = strcspn(statement, "=") + 1;
    for (size_t i = index + 1; i < edits->count && strncmp(statement, "let ", 4) == 0; i++)
        if (strncmp(statement, edits->items[i].statement.text, name_end) == 0)
            return true;
    return false;
}

static bool teacher_has_changed_motion(const EditList *edits)
{
    for (size_t i = 0; i < edits->count; i++) {
        Cursor cursor = cursor_on(edits->items[i].statement.text, NULL, NULL);
        if (!edits->items[i].is_scripted && !cursor_accept_word(&cursor, "plot") &&
            !is_replaced(edits, i))
            return true;
    }
    return false;
}

static void reveal(App *app, size_t number)
{
    const Step step = app_step(app, number);
    Prediction *prediction = app_prediction(app, number);
    Expression guess;
    if (quiz_read_guess(app->player.timeline.script, &step, &guess))
        prediction->truth = braces_value(&guess, &app->player.shown, &app->scales);
    Poll *poll = NULL;
    for (size_t back = 0; (poll = polls_find(&app->polls, app->scenes_opened, number, back));
         back++)
        poll->truth = prediction->truth;
}

static void finish_step(App *app)
{
    const Step step = app_step(app, app->guide.step);
    StepEnd *end = &app->guide.step_end;
    /* What has been played beyond this moment would give the answer away on a graph. */
    if (step_asks(&step) || app->guide.step == 1)
        trace_forget_from(&app->player.timeline.trace,
                          nextafter(model_time(&app->player.shown), INFINITY));
    if (end->is_known || app->guide.step == 0)
        return;
    end->is_known = true;
    end->is_paused = player_mark(&app->player, &end->bookmark) && app->player.paused;
    end->selected = app_selected_number(app);
    reveal(app, app->guide.step - 1);
    if (step.goal != 0 && app_scene(app)->parameters.count > 0)
        viewing_show(app, SHOW_SLIDERS);
    if (teacher_has_changed_motion(&app->player.timeline.edits))
        app_say(app, line_of("You have changed the scene, so the text may not hold."));
}

/* Returns whether it went well, so that its message can go. */
static bool run_action(App *app, const Action *action, const Line *answer)
{
    const bool is_answered = answer->text[0] != '\0';
    if (is_answered && action == action_named("large-readout"))
        app->showing.readout = (Line){""};
    action->run(app, action->argument);
    if (app->mode != UI_PROMPT || !is_answered)
        return true;
    app->mode = UI_NORMAL;
    return app->prompt.answer(app, answer->text);
}

static void go_to(Player *player, const Statement *line, bool plays)
{
    if (line->condition)
        (plays ? player_play_until_true : player_find_condition)(player, line->condition);
    else
        (plays ? player_play_until
               : player_jump)(player, greater(line->time, timeline_start(&player->timeline)));
}

static bool perform(App *app, const Statement *line)
{
    Line answer;
    const Action *action = do_line_action(line, &answer);
    switch (line->action) {
    case DO_SHOW:
        for (Show show = SHOW_COUNT; show-- > 0;)
            if (is_shown(line->values.items[0].choice, show))
                viewing_show(app, show);
        break;
    case DO_HIDE:
        app->showing.shown &= ~line->values.items[0].choice;
        break;
    case DO_GO_TO:
    case DO_PLAY_UNTIL:
        go_to(&app->player, line, line->action == DO_PLAY_UNTIL);
        break;
    case DO_PLAY:
        player_pause(&app->player, false);
        break;
    case DO_OTHER:
        return action ? run_action(app, action, &answer)
                      : apply_edit(app, (Edit){.statement = do_line_text(line)});
    }
    return true;
}

bool perform_work(App *app)
{
    Guide *guide = &app->guide;
    Player *player = &app->player;
    if (!guide->is_busy || app->setup.watches || app->mode != UI_NORMAL ||
        player->seek != SEEK_NONE || app->is_solving)
        return false;
    if (guide->hurries && player->stop_at < INFINITY) {
        const double time = player->stop_at;
        player->stop_at = INFINITY;
        player_pause(player, true);
        player_jump(player, time);
        return true;
    }
    if (player->stop_at < INFINITY || (player->paused && player->is_pending))
        return false;
    if (guide->reselects > 0)
        app_select_number(app, guide->reselects);
    guide->reselects = 0;
    const Script *script = player->timeline.script;
    while (guide->cue < guide->end && script->cues.items[guide->cue]->keyword.type != KEYWORD_DO)
        guide->cue++;
    if (model_lacks_readouts(&player->shown))
        return true;
    guide->is_busy = guide->cue < guide->end;
    if (!guide->is_busy) {
        finish_step(app);
        return false;
    }

    const size_t serial = player->timeline.last_serial;
    const Line message = app->message;
    if (perform(app, script->cues.items[guide->cue++]))
        app->message = message;
    else
        guide->has_failed = true;
    mark_scripted_since(app, serial);
    return true;
}
