#include "app/state/step_text.h"

#include "base/plain_text.h"
#include "base/unicode.h"
#include "render/screen/screen.h"
#include "render/state/wording.h"

#include <string.h>

/* The longest of their kinds, for which the layout leaves room. */
#define WRONG_CHOICE "You chose %c, but the answer is %c: %s"
#define HIGH_GUESS "You guessed %s, which is too high. The answer is %s."
#define HOW_TO_GUESS "Press Enter to type a number."
#define GOAL_NOT_MET "The goal is not met yet. Set the sliders, and press space to play."
#define SCORE "That is the end. You got %zu of your %zu predictions right."

int part_indent(PartKind kind)
{
    if (kind == PART_CHOICE || kind == PART_CHOSEN)
        return 4;
    return kind == PART_WORKING ? 2 : 0;
}

void step_add_cue(const App *app, size_t cue, Buffer *text)
{
    const Script *script = app->player.timeline.script;
    braces_fill(script->cues.items[cue], &app->player.shown, &app->scales, text);
}

static Line cue_text(const App *app, size_t cue)
{
    Buffer text = {0};
    step_add_cue(app, cue, &text);
    const Line line = line_of("%s", buffer_text(&text));
    buffer_free(&text);
    return line;
}

void step_remember(App *app)
{
    Buffer *asked = &app_prediction(app, app->guide.step)->asked;
    if (app->guide.step == 0 || app->guide.is_busy)
        return;
    buffer_clear(asked);
    step_add_cue(app, app_step(app, app->guide.step).text, asked);
}

static void add(const App *app, StepText *text, PartKind kind, const char *words)
{
    if (text->count == COUNT_OF(text->parts) || !*words)
        return;
    text->parts[text->count++] = (StepPart){kind, .start = text->text.length};
    if (app_glyphs(app) == GLYPHS_ASCII) /* spelt out here, so that its rows are counted rightly */
        buffer_add_plain(&text->text, words);
    else
        buffer_add(&text->text, words);
    buffer_add_bytes(&text->text, "", 1);
}

static void add_cue(const App *app, StepText *text, PartKind kind, size_t cue)
{
    Buffer words = {0};
    step_add_cue(app, cue, &words);
    add(app, text, kind, buffer_text(&words));
    buffer_free(&words);
}

static void add_as_asked(const App *app, StepText *text, PartKind kind, size_t number)
{
    const Buffer *asked = &app_prediction(app, number)->asked;
    if (asked->length > 0)
        add(app, text, kind, asked->bytes);
    else
        add_cue(app, text, kind, app_step(app, number).text);
}

static Line guess_text(const App *app, const Step *step, double value)
{
    Expression guess;
    quiz_read_guess(app->player.timeline.script, step, &guess);
    return line_of("%s%s%s", number_brief(value, 4).text, guess.unit.text[0] ? " " : "",
                   number_unit(guess.unit.text).text);
}

static Line verdict_on_guess(const App *app, const Step *step, const Prediction *prediction)
{
    const Line given = guess_text(app, step, prediction->value);
    const Line truth = guess_text(app, step, prediction->truth);
    if (!isfinite(prediction->truth))
        return (Line){""};
    if (!prediction->is_given)
        return line_of("The answer is %s.", truth.text);
    if (fabs(prediction->value - prediction->truth) <= 0.005 * fabs(prediction->truth))
        return line_of("You guessed %s, which is right.", given.text);
    if (quiz_is_right(step, prediction->value, prediction->truth))
        return line_of("You guessed %s, which is close. The answer is %s.", given.text, truth.text);
    return line_of(prediction->value > prediction->truth
                       ? HIGH_GUESS
                       : "You guessed %s, which is too low. The answer is %s.",
                   given.text, truth.text);
}

static Line verdict_on_choice(const App *app, const Step *step, const Prediction *prediction)
{
    const size_t given = (size_t)prediction->value;
    if (prediction->is_given && (step->right == 0 || step->right >> given & 1))
        return line_of(step->right ? "You chose %c, which is right: %s" : "You chose %c: %s",
                       'a' + (int)given, cue_text(app, step->choices[given]).text);
    if (step->right == 0)
        return (Line){""};
    const int right = __builtin_ctz(step->right);
    const Line words = cue_text(app, step->choices[right]);
    return prediction->is_given ? line_of(WRONG_CHOICE, 'a' + (int)given, 'a' + right, words.text)
                                : line_of("The answer is %c: %s", 'a' + right, words.text);
}

static void add_answer(const App *app, StepText *text, size_t number)
{
    const Step step = app_step(app, number);
    const Prediction *prediction = app_prediction(app, number);
    if (!step_asks(&step))
        return;
    const bool is_wrong = prediction->is_given && (step.guess || step.right) &&
                          !quiz_is_right(&step, prediction->value, prediction->truth);
    add(app, text, is_wrong ? PART_WRONG : PART_RIGHT,
        (step.guess ? verdict_on_guess : verdict_on_choice)(app, &step, prediction).text);
}

static void add_question(const App *app, StepText *text, size_t number)
{
    const Step step = app_step(app, number);
    const Prediction *prediction = app_prediction(app, number);
    const uint64_t poll = app_poll_number(app);
    const bool is_given = prediction->is_given && (poll == 0 || poll == prediction->poll);
    for (size_t i = 0; i < step.choice_count; i++) {
        const bool is_chosen = app->mode == UI_CHOOSING
                                   ? i == app->choice_cursor
                                   : is_given && prediction->value == (double)i;
        add_cue(app, text, is_chosen ? PART_CHOSEN : PART_CHOICE, step.choices[i]);
        text->parts[text->count - 1].choice = i;
    }
    if (step.guess != 0 && is_given)
        add(app, text, PART_ADVICE,
            line_of("Your guess is %s.", guess_text(app, &step, prediction->value).text).text);
    else if (step.guess != 0 && !app->guide.is_busy && !app->display.is_figure)
        add(app, text, PART_ADVICE,
            app_is_following(app) ? "Type a number, and press Enter." : HOW_TO_GUESS);
}

static void add_goal(const App *app, StepText *text)
{
    if (model_time(&app->player.shown) >= app->quiz.goal.met_at)
        add(app, text, PART_RIGHT, "You have met the goal.");
    else if (!app->display.is_figure)
        add(app, text, PART_ADVICE, GOAL_NOT_MET);
}

static Line summary(const App *app)
{
    size_t given = 0;
    size_t right = 0;
    for (size_t number = 1; number < app->guide.step; number++) {
        const Prediction *prediction = app_prediction(app, number);
        const Step step = app_step(app, prediction->is_given ? number : 0);
        given += step.guess || step.right;
        right += step_asks(&step) && quiz_is_right(&step, prediction->value, prediction->truth);
    }
    if (given <= 1)
        return given == 0 ? (Line){""}
                          : line_of(right ? "That is the end, and your prediction was right."
                                          : "That is the end. Your prediction was not right.");
    return line_of(SCORE, right, given);
}

static void add_finished(const App *app, StepText *text, size_t number)
{
    const Script *script = app->player.timeline.script;
    const Step step = app_step(app, number);
    add_answer(app, text, number - 1);
    add_cue(app, text, PART_TEXT, step.text);
    for (size_t cue = step.text; cue < step.end; cue++)
        if (script->cues.items[cue]->keyword.type == KEYWORD_WHY)
            add_cue(app, text, PART_WORKING, cue);
    add_question(app, text, number);
    if (step.goal != 0)
        add_goal(app, text);
    if (number == script->step_count)
        add(app, text, PART_ADVICE, summary(app).text);
}

static void add_busy(const App *app, StepText *text, size_t number)
{
    const Script *script = app->player.timeline.script;
    const Step step = app_step(app, number);
    if (step_asks(&step) && number < app->guide.step) {
        add_as_asked(app, text, PART_TEXT, number);
        add_question(app, text, number);
    } else if (script->cues.items[step.text]->values.count > 0) {
        add(app, text, PART_TEXT, "Watch.");
    } else {
        add_cue(app, text, PART_TEXT, step.text);
    }
}

static int rows_of(const StepText *text, const StepPart *part, int width)
{
    return screen_paragraph(NULL, (Area){.width = width - part_indent(part->kind)},
                            part_text(text, part), PLAIN_PEN);
}

int step_text_rows(const StepText *text, int width)
{
    int rows = 0;
    for (size_t i = 0; i < text->count; i++)
        rows += rows_of(text, &text->parts[i], width);
    return rows;
}

/* In a column, blank rows set the parts off, as far as there is room. The end is cut if need be. */
static void fit(StepText *text, int width, int most_rows)
{
    enum { WIDEST_COLUMN = 60 };
    int spare = most_rows - step_text_rows(text, width);
    text->is_cut = spare < 0;
    for (StepPart *part = text->parts; part < text->parts + text->count; part++) {
        const bool is_listed = part > text->parts && part_indent(part->kind) > 0 &&
                               part_indent(part->kind) == part_indent(part[-1].kind);
        part->gap = part > text->parts && part->kind != PART_NOTE && !is_listed &&
                    width <= WIDEST_COLUMN && spare > 0;
        spare -= part->gap;
        part->rows = (int)lesser(rows_of(text, part, width), most_rows - text->rows);
        text->rows += part->gap + part->rows;
    }
}

static Line foreseen_cue(const App *app, size_t cue, Buffer *words)
{
    buffer_clear(words);
    braces_fill(app->player.timeline.script->cues.items[cue], NULL, NULL, words);
    return line_of("%s", buffer_text(words));
}

StepText step_text_foreseen(const App *app, size_t number)
{
    const Script *script = app->player.timeline.script;
    const Step step = app_step(app, number);
    const Step asked = app_step(app, number - 1);
    StepText text = {.count = 0};
    Buffer words = {0};
    if (asked.choice_count > 0)
        add(app, &text, PART_WRONG,
            line_of(WRONG_CHOICE, 'a', 'b',
                    foreseen_cue(app, asked.choices[asked.right ? __builtin_ctz(asked.right) : 0],
                                 &words)
                        .text)
                .text);
    else if (asked.guess != 0)
        add(app, &text, PART_WRONG, line_of(HIGH_GUESS, "0.00 m/s", "0.000 m/s").text);
    for (size_t cue = step.text; cue < step.end; cue++) {
        if (cue != step.text && script->cues.items[cue]->keyword.type != KEYWORD_WHY)
            continue;
        foreseen_cue(app, cue, &words);
        add(app, &text, cue == step.text ? PART_TEXT : PART_WORKING, buffer_text(&words));
    }
    for (size_t i = 0; i < step.choice_count; i++)
        add(app, &text, PART_CHOICE, foreseen_cue(app, step.choices[i], &words).text);
    add(app, &text, PART_ADVICE, step.guess != 0 ? HOW_TO_GUESS : "");
    add(app, &text, PART_ADVICE, step.goal != 0 ? GOAL_NOT_MET : "");
    add(app, &text, PART_ADVICE,
        number == script->step_count ? line_of(SCORE, (size_t)1, (size_t)2).text : "");
    buffer_free(&words);
    return text;
}

StepText step_text(const App *app, int width, int most_rows)
{
    const size_t step = app->guide.step;
    StepText text = {.count = 0};
    const Scene *scene = app_scene(app);
    if (step == 0)
        for (size_t i = 0; i < scene->notes.count; i++)
            add(app, &text, PART_NOTE, scene_string(scene, scene->notes.items[i]));
    else if (app->showing.lacks_moment)
        add(app, &text, PART_TEXT,
            "What this step waits for does not happen in the scene as it is now.");
    else if (app->guide.is_busy)
        add_busy(app, &text, step > 1 ? step - 1 : step);
    else
        add_finished(app, &text, step);
    fit(&text, width, most_rows);
    return text;
}
