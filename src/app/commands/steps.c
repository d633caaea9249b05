#include "app/commands/steps.h"

#include "app/commands/apply.h"
#include "app/state/prompt.h"
#include "app/state/step_text.h"

static bool leave_checkpoint(App *app)
{
    Checkpoint checkpoint = {.view = app->view,
                             .showing = app->showing,
                             .selected = app_selected_number(app),
                             .speed = app->player.speed};
    if (player_mark(&app->player, &checkpoint.bookmark) &&
        (!app->showing.compares || trace_copy(&app->earlier, &checkpoint.earlier)) &&
        ARRAY_PUSH(app->guide.left, checkpoint)) {
        app->guide.left.items[app->guide.left.count - 1].end = app->guide.step_end;
        app->guide.step_end = (StepEnd){.is_known = false};
        return true;
    }
    checkpoint_free(&checkpoint);
    app_say(app, line_of(NO_MEMORY));
    return false;
}

/* The teacher may have played on, past the moment that the step waits for. Their edits stay. */
static void return_to_end_of_last_step(App *app)
{
    const StepEnd *end = &app->guide.left.items[app->guide.left.count - 1].end;
    Bookmark place = end->bookmark;
    Report report = {.count = 0};
    place.edits = app->guide.left.items[app->guide.left.count - 1].bookmark.edits;
    if (end->is_paused && player_present_time(&app->player) != place.time &&
        !player_return(&app->player, &place, &report))
        apply_refuse(app, &report);
}

void steps_next(App *app, int argument)
{
    Guide *guide = &app->guide;
    Player *player = &app->player;
    const Script *script = player->timeline.script;
    if (app->setup.watches) {
        app_say(app, line_of("The teacher turns the steps."));
    } else if (guide->is_busy) {
        guide->hurries = true;
    } else if (guide->left.count >= script->step_count) {
        app_say(app,
                line_of(script->step_count > 0 ? "That was the last step. l lists the lessons."
                                               : "This scene has no steps. l lists the lessons."));
    } else if (leave_checkpoint(app)) {
        step_remember(app);
        const Step step = script_step(script, ++guide->step);
        guide->cue = step.text + 1;
        guide->end = step.end;
        guide->is_busy = true;
        guide->hurries = app->showing.lacks_moment = app->showing.shows_answers = false;
        player_pause(player, true);
        if (guide->left.count == 1)
            player_jump(player, timeline_start(&player->timeline));
        else
            return_to_end_of_last_step(app);
    }
}

void steps_begin(App *app)
{
    if (app->player.timeline.script->step_count > 0 && !app->setup.watches)
        steps_next(app, 0);
}

static void go_back(App *app)
{
    Guide *guide = &app->guide;
    Checkpoint *checkpoint = &guide->left.items[guide->left.count - 1];
    Report report = {.count = 0};
    if (!player_return(&app->player, &checkpoint->bookmark, &report)) {
        apply_refuse(app, &report);
        return;
    }
    app->view = checkpoint->view;
    app->showing = checkpoint->showing;
    app->player.speed = checkpoint->speed;
    app->selected = NO_BALL;
    const Trace spare = app->earlier;
    app->earlier = checkpoint->earlier;
    checkpoint->earlier = spare;
    const StepEnd undone = guide->step_end;
    guide->step_end = checkpoint->end;
    checkpoint->end = undone;
    guide->reselects = checkpoint->selected;
    guide->cue = guide->end;
    guide->is_busy = true;
    checkpoint_free(checkpoint);
    guide->step = --guide->left.count;
}

/* Whether the teacher has made edits of their own since the step was reached. */
static bool would_lose_edits(const App *app)
{
    const EditList *kept = &app->guide.left.items[app->guide.left.count - 1].bookmark.edits;
    const size_t last = timeline_last_serial(&app->player.timeline);
    for (size_t i = 0; i < kept->count; i++)
        if (kept->items[i].serial == last)
            return false;
    return last != 0 && app_has_unsaved_edits(app) && app->setup.storage;
}

void steps_previous(App *app, int argument)
{
    if (app->guide.left.count == 0)
        app_say(app, line_of(app->setup.watches ? "The teacher turns the steps."
                                                : "There is no earlier step."));
    else if (would_lose_edits(app))
        confirm_open(app, line_of("That takes back the edits that you made in this step. Go back?"),
                     go_back);
    else
        go_back(app);
}
