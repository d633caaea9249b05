#include "app/state/step_text.h"

/* The layout leaves room for these, since each is the longest message of its kind. */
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

Expression step_guess(const Script *script, const Step *step)
{
    Expression expression = {.unit.factor = 1};
    const Statement *guess = step->guess != 0 ? script->lesson_lines.items[step->guess] : NULL;
    if (guess)
        statement_part(guess, guess->values.items, 0, &expression);
    return expression;
}

void step_add_line(const App *app, size_t index, Buffer *text)
{
    braces_fill(app_line(app, index), app_model(app), &app->scales, text);
}

void step_remember(App *app)
{
    Buffer *asked = &app_prediction(app, app->guide.step)->asked;
    if (app->guide.step == 0 || app->guide.is_busy)
        return;
    buffer_clear(asked);
    step_add_line(app, app_step(app, app->guide.step).text, asked);
}

static void add_part(const App *app, StepText *text, PartKind kind, const char *words)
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

/* With the values in its braces, unless they are still to come. The caller frees it. */
static Buffer line_text(const App *app, const StepText *text, size_t index)
{
    Buffer words = {0};
    braces_fill(app_line(app, index), text->is_estimate ? NULL : app_model(app), &app->scales,
                &words);
    return words;
}

static void add_line(const App *app, StepText *text, PartKind kind, size_t index)
{
    Buffer words = line_text(app, text, index);
    add_part(app, text, kind, buffer_text(&words));
    buffer_free(&words);
}

static Line guess_text(const App *app, const Step *step, double value)
{
    const Unit unit = step_guess(app_script(app), step).unit;
    return line_of(unit.text[0] ? "%s %s" : "%s", number_brief(value, 4).text,
                   number_unit(unit.text).text);
}

static Line verdict_on_guess(const App *app, const Step *step, const Prediction *prediction)
{
    const Line given = guess_text(app, step, prediction->value);
    const Line truth = guess_text(app, step, prediction->truth);
    const double error = prediction->value - prediction->truth;
    if (!prediction->is_given)
        return line_of("The answer is %s.", truth.text);
    if (fabs(error) <= 0.005 * fabs(prediction->truth))
        return line_of("You guessed %s, which is right.", given.text);
    if (answer_is_right(step, prediction->value, prediction->truth))
        return line_of("You guessed %s, which is close. The answer is %s.", given.text, truth.text);
    return line_of(error > 0 ? HIGH_GUESS : "You guessed %s, which is too low. The answer is %s.",
                   given.text, truth.text);
}

static void add_verdict(const App *app, StepText *text, const Step *step,
                        const Prediction *prediction)
{
    const bool is_wrong = prediction->is_given && (step->guess || step->right) &&
                          !answer_is_right(step, prediction->value, prediction->truth);
    const PartKind kind = is_wrong ? PART_WRONG : PART_RIGHT;
    if (step->guess != 0 && isfinite(prediction->truth))
        add_part(app, text, kind, verdict_on_guess(app, step, prediction).text);
    if (step->choice_count == 0 || (!prediction->is_given && step->right == 0))
        return;
    const int given = (int)prediction->value;
    const int shown = prediction->is_given && !is_wrong ? given : __builtin_ctz(step->right);
    Buffer choice = line_text(app, text, step->choices[shown]);
    const char *words = buffer_text(&choice);
    Line verdict = line_of("The answer is %c: %s", 'a' + shown, words);
    if (is_wrong)
        verdict =
            line_of("You chose %c, but the answer is %c: %s", 'a' + given, 'a' + shown, words);
    else if (prediction->is_given)
        verdict = line_of(step->right ? "You chose %c, which is right: %s" : "You chose %c: %s",
                          'a' + given, words);
    add_part(app, text, kind, verdict.text);
    buffer_free(&choice);
}

static void add_explanation(const App *app, StepText *text, const Step *step)
{
    add_line(app, text, PART_TEXT, step->text);
    for (size_t index = step->text; index < step->end; index++)
        if (app_line(app, index)->keyword.type == KEYWORD_WHY)
            add_line(app, text, PART_WORKING, index);
}

static void add_question(const App *app, StepText *text, size_t number)
{
    const Step step = app_step(app, number);
    const Prediction *prediction = app_prediction(app, number);
    const uint64_t poll = app_poll_number(app);
    const bool is_given = prediction->is_given && (poll == 0 || poll == prediction->poll);
    for (size_t i = 0; i < step.choice_count; i++) {
        const bool is_chosen = app->mode == UI_CHOOSING
                                   ? i == app->cursor
                                   : is_given && prediction->value == (double)i;
        add_line(app, text, is_chosen ? PART_CHOSEN : PART_CHOICE, step.choices[i]);
        text->parts[text->count - 1].choice = i;
    }
    if (step.guess != 0 && is_given)
        add_part(app, text, PART_ADVICE,
                 line_of("Your guess is %s.", guess_text(app, &step, prediction->value).text).text);
    else if (step.guess != 0 && !app->guide.is_busy && !app->display.is_figure)
        add_part(app, text, PART_ADVICE,
                 app_is_following(app) ? "Type a number, and press Enter." : HOW_TO_GUESS);
}

static Line summary(const App *app)
{
    size_t given = 0;
    size_t right = 0;
    for (size_t number = 1; number < app->guide.step; number++) {
        const Prediction *prediction = app_prediction(app, number);
        const Step step = app_step(app, number);
        if (prediction->is_given && (step.guess || step.right)) {
            given++;
            right += answer_is_right(&step, prediction->value, prediction->truth);
        }
    }
    if (given == 1)
        return line_of(right ? "That is the end, and your prediction was right."
                             : "That is the end. Your prediction was not right.");
    return given > 1 ? line_of(SCORE, right, given) : (Line){""};
}

static void add_finished(const App *app, StepText *text, size_t number)
{
    const Step step = app_step(app, number);
    const Step before = app_step(app, number - 1);
    add_verdict(app, text, &before, app_prediction(app, number - 1));
    add_explanation(app, text, &step);
    add_question(app, text, number);
    if (step.goal != 0 && app_time(app) >= app->goal.met_at)
        add_part(app, text, PART_RIGHT, "You have met the goal.");
    else if (step.goal != 0 && !app->display.is_figure)
        add_part(app, text, PART_ADVICE, GOAL_NOT_MET);
    if (number == app_script(app)->step_count)
        add_part(app, text, PART_ADVICE, summary(app).text);
}

/* While the next step plays, a question stays as it was asked. Other text stays only if it has no
 * values that could go stale. */
static void add_busy(const App *app, StepText *text, size_t number)
{
    const Step step = app_step(app, number);
    const Buffer *asked = &app_prediction(app, number)->asked;
    const bool is_question = step_asks(&step) && number < app->guide.step;
    if (is_question && asked->length > 0)
        add_part(app, text, PART_TEXT, asked->bytes);
    else if (is_question || app_line(app, step.text)->values.count == 0)
        add_line(app, text, PART_TEXT, step.text);
    else
        add_part(app, text, PART_TEXT, "Watch.");
    if (is_question)
        add_question(app, text, number);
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

/* Gives each part its rows. A narrow column gets blank rows between parts if there is room. */
static void assign_rows(StepText *text, int width, int most_rows)
{
    enum { WIDEST_COLUMN = 60 };
    int spare = most_rows - step_text_rows(text, width);
    text->is_cut = spare < 0;
    for (StepPart *part = text->parts; part < text->parts + text->count; part++) {
        const bool is_listed = part > text->parts && part_indent(part->kind) > 0 &&
                               part_indent(part->kind) == part_indent(part[-1].kind);
        const bool has_gap = part > text->parts && part->kind != PART_NOTE && !is_listed &&
                             width <= WIDEST_COLUMN && spare > 0;
        spare -= has_gap;
        part->top = text->rows + has_gap;
        part->rows = (int)lesser(rows_of(text, part, width), most_rows - text->rows);
        text->rows = part->top + part->rows;
    }
}

StepText step_text_longest(const App *app, size_t number)
{
    const Step step = app_step(app, number);
    const Step asked = app_step(app, number - 1);
    StepText text = {.is_estimate = true};
    /* No question has this choice, so the answer is wrong, and the verdict is at its longest. */
    add_verdict(app, &text, &asked,
                &(Prediction){true, asked.right ? MOST_CHOICES : 0, .truth = NAN});
    if (asked.guess != 0)
        add_part(app, &text, PART_WRONG, line_of(HIGH_GUESS, "0.00 m/s", "0.000 m/s").text);
    add_explanation(app, &text, &step);
    for (size_t i = 0; i < step.choice_count; i++)
        add_line(app, &text, PART_CHOICE, step.choices[i]);
    add_part(app, &text, PART_ADVICE, step.guess != 0 ? HOW_TO_GUESS : "");
    add_part(app, &text, PART_ADVICE, step.goal != 0 ? GOAL_NOT_MET : "");
    if (number == app_script(app)->step_count)
        add_part(app, &text, PART_ADVICE, line_of(SCORE, (size_t)1, (size_t)2).text);
    return text;
}

StepText step_text(const App *app, int width, int most_rows)
{
    const size_t step = app->guide.step;
    StepText text = {.count = 0};
    const Scene *scene = app_scene(app);
    if (step == 0)
        for (size_t i = 0; i < scene->notes.count; i++)
            add_part(app, &text, PART_NOTE, scene_string(scene, scene->notes.items[i]));
    else if (app->showing.wait_failed)
        add_part(app, &text, PART_TEXT,
                 "What this step waits for does not happen in the scene as it is now.");
    else if (app->guide.is_busy)
        add_busy(app, &text, step > 1 ? step - 1 : step);
    else
        add_finished(app, &text, step);
    assign_rows(&text, width, most_rows);
    return text;
}

void step_write_text(const App *app, Buffer *out)
{
    StepText text = step_text(app, SCREEN_MOST_CELLS, SCREEN_MOST_CELLS);
    for (size_t i = 0; i < text.count; i++)
        buffer_printf(out, i > 0 ? "\n%s" : "%s", part_text(&text, &text.parts[i]));
    buffer_free(&text.text);
}
