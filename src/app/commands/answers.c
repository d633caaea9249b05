/* A student's predictions, and the polls that gather those of a class. */
#include "app/commands/actions.h"
#include "app/state/step_text.h"
#include "scene/expressions/kinds.h"
#include "scene/expressions/parser.h"

static void give_answer(App *app, double value)
{
    Prediction *prediction = app_prediction(app, app->guide.step);
    Following *following = &app->following;
    const uint64_t poll = app_poll_number(app);
    app->mode = UI_NORMAL;
    app->message.text[0] = '\0';
    if (app->setup.watches && poll != 0 && !following->shared.is_collecting) {
        say(app, "The teacher is taking no more answers to this question.");
        return;
    }
    prediction->is_given = true;
    prediction->value = value;
    prediction->poll = poll;
    if (!app->setup.watches)
        say(app, "Page Down shows the answer. Until then, you can change yours.");
    else if (poll == 0)
        say(app, "You can change your answer until the teacher goes on.");
    else if (!app->setup.sends_answers)
        say(app, "The teacher will not see your answer, since you have no --answers.");
    else
        following->answer = (Answer){poll, {.value = value}, .status = ANSWER_UNCOUNTED};
}

/* The guess is read in an empty scene, or a student could type A.speed itself. */
static bool answer_guess(App *app, const char *text, Report *report)
{
    const Step step = app_step(app, app->guide.step);
    const Unit unit = step_guess(app_script(app), &step).unit;
    if (!app_is_asking(app) || (size_t)app->prompt.argument != app->guide.step || step.guess == 0) {
        say(app, "That came too late, as the teacher has gone on.");
        return true;
    }
    Scene empty = scene_empty();
    empty.symbols = &(Symbols){.names.count = 0};
    empty.settings.angles = app_scene(app)->settings.angles;
    Expression guess;
    const Cursor start = cursor_on(text, &empty, report);
    Cursor cursor = start;
    if (!parse_formula(&cursor, (Purpose){.unit = NULL}, &guess) || !cursor_expect_end(&cursor))
        return false;
    if (unit.text[0] &&
        !kind_check(&start, span_of(text), guess.kind, dimension_unit(unit.dimension).text))
        return false;
    const double value = guess.terms[0].number;
    const bool has_unit = guess.kind.certainty == KIND_TYPED;
    give_answer(app, number_tidy(has_unit ? (value - unit.offset) / unit.factor : value));
    return true;
}

void answer_ask(App *app, int argument)
{
    const Step step = app_step(app, app->guide.step);
    const Prediction *prediction = app_prediction(app, app->guide.step);
    const NumberText unit = number_unit(step_guess(app_script(app), &step).unit.text);
    if (!app_is_asking(app)) {
        say(app, "There is no question to answer at this step.");
    } else if (step.choice_count > 0) {
        app->mode = UI_CHOOSING;
        app->cursor = prediction->is_given ? (size_t)prediction->value : 0;
    } else {
        prompt_open(app, line_of(unit.text[0] ? "Your guess (%s)" : "Your guess", unit.text).text,
                    "", answer_guess);
        app->prompt.argument = (int)app->guide.step;
    }
}

/* The index of the choice that a letter names. Any other key gives one that is too large. */
static size_t choice_of(uint32_t key)
{
    return key >= 'A' && key <= 'Z' ? key - 'A' : key - 'a';
}

void answer_key(App *app, uint32_t key)
{
    const size_t count = app_is_asking(app) ? app_step(app, app->guide.step).choice_count : 0;
    if (key == INPUT_ESCAPE || app->cursor >= count)
        app->mode = UI_NORMAL;
    else if (choice_of(key) < count)
        give_answer(app, (double)choice_of(key));
    else if (key == INPUT_ENTER || key == ' ')
        give_answer(app, (double)app->cursor);
    else if (key == INPUT_DOWN || key == INPUT_TAB)
        app->cursor = (app->cursor + 1) % count;
    else if (key == INPUT_UP || key == INPUT_BACK_TAB)
        app->cursor = (app->cursor + count - 1) % count;
}

static size_t choice_on_row(const App *app, int row)
{
    const Area area = layout_of(app).notes;
    StepText text = step_text(app, area.width, area.height);
    size_t choice = SIZE_MAX;
    for (const StepPart *part = text.parts; part < text.parts + text.count; part++)
        if (area_holds((Area){0, area.top + part->top, 1, part->rows}, 0, row) &&
            (part->kind == PART_CHOICE || part->kind == PART_CHOSEN))
            choice = part->choice;
    buffer_free(&text.text);
    return choice;
}

/* Any key but those for quitting, help and glyphs could show a student the answer. */
static bool block_key_in_poll(App *app, uint32_t key)
{
    if (!app_is_following(app) || !app->following.shared.is_collecting ||
        app->following.presence == TEACHER_GONE || key == 'q' || key == '?' || key == 'g')
        return false;
    if (key != INPUT_DRAG && key != INPUT_RELEASE)
        say(app, "You stay with the teacher while the class answers.");
    return true;
}

bool answer_intercept(App *app, Input input)
{
    if (app->mode != UI_NORMAL || !app_is_asking(app))
        return false;
    const Step step = app_step(app, app->guide.step);
    const bool follows = app_is_following(app);
    const bool starts_number = follows && step.guess != 0 && input.key < 0x80 && input.key != 0 &&
                               strchr("0123456789.-", (int)input.key);
    /* Enter still moves a ball that the user has selected. */
    const bool opens = input.key == INPUT_ENTER && (follows || !app_has_own_selection(app));
    /* Capitals answer only for a student who follows. No letter does for a teacher with a poll. */
    size_t choice = follows ? choice_of(input.key) : input.key - 'a';
    choice = app_current_poll(app) || (!follows && app->showing.hides_notes) ? SIZE_MAX : choice;
    choice = input.key == INPUT_PRESS ? choice_on_row(app, input.row) : choice;
    if (choice < step.choice_count)
        give_answer(app, (double)choice);
    if (opens || starts_number)
        answer_ask(app, 0);
    if (starts_number)
        prompt_key(app, input.key);
    return choice < step.choice_count || opens || starts_number ||
           block_key_in_poll(app, input.key);
}

static void open_poll(App *app, size_t round)
{
    Poll poll = {app->scenes_opened, app->guide.step, round, app_step(app, app->guide.step),
                 .truth = NAN};
    buffer_add(&poll.texts, app_title(app));
    for (size_t i = 0; i <= poll.lines.choice_count; i++) {
        buffer_add(&poll.texts, "\n");
        step_add_line(app, i == 0 ? poll.lines.text : poll.lines.choices[i - 1], &poll.texts);
    }
    ARRAY_PUSH(app->polls, poll);
}

void class_work(App *app)
{
    if (app->setup.first_poll != 0 && app_is_asking(app) && !app_current_poll(app))
        open_poll(app, 1);
}

bool require_answers(App *app)
{
    return app->setup.first_poll != 0 ||
           refuse(app, app->setup.watches
                           ? "Only the teacher can do that."
                           : "No answers are coming in. Start with --share and --answers.");
}

void class_toggle_answers(App *app, int argument)
{
    if (!require_answers(app))
        return;
    if (app_results(app).rounds == 0 && !app->showing.shows_answers)
        say(app, "This step has no answers to show.");
    else
        app->showing.shows_answers = !app->showing.shows_answers;
}

void class_ask_again(App *app, int argument)
{
    const Poll *poll = app_current_poll(app);
    if (poll) {
        open_poll(app, poll->round + 1);
        app->showing.shows_answers = false;
        say(app, "The class may answer again. ! then shows both rounds.");
    } else if (require_answers(app)) {
        say(app, "This step asks no question. Page Up goes back to one.");
    }
}

void class_rejoin(App *app, int argument)
{
    Following *following = &app->following;
    if (!app->setup.watches)
        say(app, "There is no teacher to rejoin; carom watch follows one.");
    if (!following->is_detached)
        return;
    following->is_detached = false;
    following->needs_file = true;
    following->text_hash = 0;
}
