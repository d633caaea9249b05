#include "app/guide/perform.h"

#include "app/commands/apply.h"
#include "app/commands/view.h"
#include "app/guide/do_lines.h"
#include "app/state/step_text.h"
#include "render/state/braces.h"

/* What a lesson does is no edit of the teacher's, to be asked about saving. */
static void mark_scripted_since(App *app, size_t serial)
{
    EditList *edits = &app->player.timeline.edits;
    for (size_t i = 0; i < edits->count; i++)
        if (edits->items[i].serial > serial)
            edits->items[i].is_minor = edits->items[i].is_scripted = true;
}

static bool teacher_has_changed_motion(const EditList *edits)
{
    for (size_t i = 0; i < edits->count; i++) {
        Cursor cursor = cursor_on(edits->items[i].statement.text, NULL, NULL);
        if (!edits->items[i].is_scripted && !cursor_accept_word(&cursor, "plot"))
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
