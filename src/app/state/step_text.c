#include "app/state/step_text.h"

#include "base/plain_text.h"
#include "base/unicode.h"
#include "render/screen/paragraph.h"
#include "render/subject/braces.h"

#include <string.h>

int part_indent(PartKind kind)
{
    if (kind == PART_CHOICE || kind == PART_CHOSEN)
        return 5;
    return kind == PART_WORKING ? 2 : 0;
}

void step_add_cue(const App *app, size_t cue, Buffer *text)
{
    const Script *script = app->player.timeline.script;
    braces_fill(script_cue(script, cue, &script->catalogue, &(Report){.count = 0}),
                &app->player.shown, &app->scales, text);
}

static Line cue_text(const App *app, size_t cue)
{
    Buffer text = {0};
    step_add_cue(app, cue, &text);
    const Line line = line_of("%s", buffer_text(&text));
    buffer_free(&text);
    return line;
}

void step_name_readouts(App *app)
{
    const Script *script = app->player.timeline.script;
    const Step step = app_step(app, app->guide.step);
    const Step asked = app_step(app, app->guide.step > 0 ? app->guide.step - 1 : 0);
    quiz_read_guess(script, &asked, &(Expression){.count = 0});
    for (size_t cue = step.text; cue < step.end; cue++)
        if (script->cues.items[cue].kind != CUE_DO)
            cue_text(app, cue);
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
                       ? "You guessed %s, which is too high. The answer is %s."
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
    return prediction->is_given ? line_of("You chose %c, but the answer is %c: %s",
                                          'a' + (int)given, 'a' + right, words.text)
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
    add_as_asked(app, text, PART_QUESTION, number);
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
            app_is_following(app) ? "Type a number, and press Enter."
                                  : "Press Enter to type a number.");
}

static void add_goal(const App *app, StepText *text)
{
    if (model_time(&app->player.shown) >= app->quiz.goal.met_at)
        add(app, text, PART_RIGHT, "You have met the goal.");
    else if (!app->display.is_figure)
        add(app, text, PART_ADVICE,
            "The goal is not met yet. Set the sliders, and press space to play.");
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
    return line_of("That is the end. You got %zu of your %zu predictions right.", right, given);
}

static void add_finished(const App *app, StepText *text, size_t number)
{
    const Script *script = app->player.timeline.script;
    const Step step = app_step(app, number);
    add_answer(app, text, number - 1);
    add_cue(app, text, PART_TEXT, step.text);
    for (size_t cue = step.text; cue < step.end; cue++)
        if (script->cues.items[cue].kind == CUE_WHY)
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
    } else if (strchr(script_cue(script, step.text, NULL, NULL).spot.at, '{')) {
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

/* An old question gives up its first sentences, and after that the end of the text is cut. */
static void fit(StepText *text, int width, int most_rows)
{
    StepPart *question = text->parts;
    int rows = 0;
    for (size_t i = 0; i < text->count; i++)
        rows += text->parts[i].rows = rows_of(text, &text->parts[i], width);
    while (rows > most_rows && question->kind == PART_QUESTION && question->rows > 0) {
        const char *words = part_text(text, question);
        const char *stop = strstr(words, ". ");
        question->start += stop ? (size_t)(stop + 2 - words) : strlen(words);
        rows -= question->rows;
        rows += question->rows = rows_of(text, question, width);
    }
    text->is_cut = rows > most_rows;
    for (size_t i = 0; i < text->count; i++) {
        text->parts[i].rows = (int)lesser(text->parts[i].rows, most_rows - text->rows);
        text->rows += text->parts[i].rows;
    }
}

StepText step_text(const App *app, int width, int most_rows)
{
    const size_t step = app->guide.step;
    StepText text = {.count = 0};
    if (step == 0)
        return text;
    if (app->showing.lacks_moment)
        add(app, &text, PART_TEXT,
            "What this step waits for does not happen in the scene as it is now.");
    else if (app->guide.is_busy)
        add_busy(app, &text, step > 1 ? step - 1 : step);
    else
        add_finished(app, &text, step);
    fit(&text, width, most_rows);
    return text;
}
