#include "app/commands/lesson.h"

#include "app/commands/apply.h"
#include "app/state/layout.h"
#include "app/state/prompt.h"
#include "app/state/step_text.h"
#include "scene/expressions/kinds.h"
#include "scene/expressions/typed.h"

#include <string.h>

static bool leave_checkpoint(App *app)
{
    Checkpoint checkpoint = {.view = app->view,
                             .showing = app->showing,
                             .selected = app_selected_number(app),
                             .speed = app->player.speed};
    if (app->showing.compares)
        trace_copy(&app->earlier, &checkpoint.earlier);
    if (player_mark(&app->player, &checkpoint.bookmark) &&
        ARRAY_TRY_PUSH(app->guide.left, checkpoint)) {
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
        Poll *poll = app_current_poll(app);
        if (poll)
            poll->is_closed = poll->ballots.count > 0;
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

static void give(App *app, double value)
{
    Prediction *prediction = app_prediction(app, app->guide.step);
    Following *following = &app->following;
    const uint64_t poll = app_poll_number(app);
    app->mode = UI_NORMAL;
    if (app->setup.watches && poll != 0 && !following->shared.is_collecting) {
        app_say(app, line_of("The teacher is taking no more answers to this question."));
        return;
    }
    prediction->is_given = true;
    prediction->value = value;
    prediction->poll = poll;
    if (!app->setup.watches)
        app_say(app, line_of("Page Down shows the answer. Until then, you can change yours."));
    else if (poll == 0)
        app_say(app, line_of("You can change your answer until the teacher goes on."));
    else if (!app->setup.sends_answers)
        app_say(app, line_of("The teacher will not see your answer, since you have no --answers."));
    else
        following->answer = (Answer){poll, {.value = value}, .status = ANSWER_UNCOUNTED};
}

/* It is read in an empty scene, or a student could guess A.speed itself. */
static bool read_guess(const App *app, const char *text, const Expression *question, double *value,
                       Report *report)
{
    Scene empty = scene_empty();
    Expression guess;
    empty.symbols = &(Symbols){.names.count = 0};
    empty.settings.angles = app_scene(app)->settings.angles;
    Cursor cursor = cursor_on(text, &empty, report);
    const Cursor start = cursor;
    if (!parse_formula(&cursor, (Purpose){.name = NULL}, &guess) || !cursor_expect_end(&cursor))
        return false;
    const bool has_unit = guess.kind.certainty == KIND_TYPED;
    *value = number_tidy(has_unit ? (guess.terms[0].number - question->unit.offset) /
                                        question->unit.factor
                                  : guess.terms[0].number);
    return !question->unit.text[0] || kind_check(&start, span_of(text), guess.kind, "the answer",
                                                 dimension_unit(question->unit.dimension).text);
}

static bool answer_guess(App *app, const char *text)
{
    const Step step = app_step(app, app->guide.step);
    Report report = {.count = 0};
    Expression question;
    double value = 0;
    if (!app_is_asking(app) || (size_t)app->prompt.argument != app->guide.step || step.guess == 0) {
        app_say(app, line_of("That came too late, as the teacher has gone on."));
        return true;
    }
    quiz_read_guess(app->player.timeline.script, &step, &question);
    if (!read_guess(app, text, &question, &value, &report)) {
        app_reject(app, &report);
        return false;
    }
    give(app, value);
    return true;
}

void predicting_ask(App *app, int argument)
{
    const Step step = app_step(app, app->guide.step);
    const Prediction *prediction = app_prediction(app, app->guide.step);
    Expression question;
    if (!app_is_asking(app)) {
        app_say(app, line_of("There is no question to answer at this step."));
    } else if (step.choice_count > 0) {
        app->mode = UI_CHOOSING;
        app->choice_cursor = prediction->is_given ? (size_t)prediction->value : 0;
    } else {
        quiz_read_guess(app->player.timeline.script, &step, &question);
        prompt_open(app,
                    line_of(question.unit.text[0] ? "Your guess (%s)" : "Your guess",
                            number_unit(question.unit.text).text)
                        .text,
                    (Line){""}, answer_guess);
        app->prompt.argument = (int)app->guide.step;
    }
}

/* Its index, which is past the last choice for any other key. */
static size_t choice_of(uint32_t key)
{
    return key >= 'A' && key <= 'Z' ? key - 'A' : key - 'a';
}

void predicting_key(App *app, uint32_t key)
{
    const size_t count = app_is_asking(app) ? app_step(app, app->guide.step).choice_count : 0;
    if (key == INPUT_ESCAPE || app->choice_cursor >= count)
        app->mode = UI_NORMAL;
    else if (key == INPUT_ENTER || key == ' ' || choice_of(key) < count)
        give(app, (double)(choice_of(key) < count ? choice_of(key) : app->choice_cursor));
    else if (key == INPUT_DOWN || key == INPUT_TAB)
        app->choice_cursor = (app->choice_cursor + 1) % count;
    else if (key == INPUT_UP || key == INPUT_BACK_TAB)
        app->choice_cursor = (app->choice_cursor + count - 1) % count;
}

static size_t choice_on_row(const App *app, int row)
{
    const Area area = layout_of(app).notes;
    StepText text = step_text(app, area.width, area.height);
    size_t choice = SIZE_MAX;
    row -= area.top;
    for (const StepPart *part = text.parts; part < text.parts + text.count; row -= part++->rows) {
        row -= part->gap;
        if (row >= 0 && row < part->rows &&
            (part->kind == PART_CHOICE || part->kind == PART_CHOSEN))
            choice = part->choice;
    }
    buffer_free(&text.text);
    return choice;
}

/* Any key but those for quitting, help and glyphs could show a student the answer. */
static bool holds_student(App *app, uint32_t key)
{
    if (!app_is_following(app) || !app->following.shared.is_collecting ||
        app->following.presence == TEACHER_GONE || key == 'q' || key == '?' || key == 'g')
        return false;
    if (key != INPUT_DRAG && key != INPUT_RELEASE)
        app_say(app, line_of("You stay with the teacher while the class answers."));
    return true;
}

bool predicting_takes(App *app, Input input)
{
    if (app->mode != UI_NORMAL || !app_is_asking(app))
        return false;
    const Step step = app_step(app, app->guide.step);
    const bool follows = app_is_following(app);
    const bool starts_number = follows && step.guess != 0 && input.key < 0x80 && input.key != 0 &&
                               strchr("0123456789.-", (int)input.key);
    /* Enter still moves a ball that the user has selected. */
    const bool opens =
        input.key == INPUT_ENTER && (follows || app->selected == NO_BALL ||
                                     app_selected_number(app) == app->guide.step_end.selected);
    /* On one's own, the capitals keep their commands. So do all of a teacher's letters. */
    size_t choice = follows ? choice_of(input.key) : input.key - 'a';
    choice = app_current_poll(app) || (!follows && app->showing.hides_notes) ? SIZE_MAX : choice;
    choice = input.key == INPUT_PRESS ? choice_on_row(app, input.row) : choice;
    if (choice < step.choice_count)
        give(app, (double)choice);
    if (opens || starts_number)
        predicting_ask(app, 0);
    if (starts_number)
        prompt_key(app, input.key);
    return choice < step.choice_count || opens || starts_number || holds_student(app, input.key);
}
