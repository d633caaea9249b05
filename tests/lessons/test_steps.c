/* Gives every lesson by Page Down alone. Each number that a step shows must be the value of a
 * closed form in its working, and claims.txt says what each right choice claims and how each goal
 * is met. */
#include "app/commands/actions.h"
#include "app/state/step_text.h"
#include "render/state/wording.h"
#include "scene/data/names.h"
#include "scene/expressions/parser.h"
#include "scene/files/load.h"
#include "support/check.h"
#include "support/driver.h"
#include "support/working.h"

static Buffer claims;
static const char *lesson;
static size_t faults;

static void expect(bool holds, const char *complaint)
{
    if (!holds)
        print_error("%s, step %zu: %s\n", lesson, driver.app->guide.step, complaint);
    faults += !holds;
}

static void finish_step(void)
{
    for (int seconds = 0; driver.app->guide.is_busy; seconds++) {
        assert_true(seconds < 25); /* or the class would be bored */
        let_play(1);
    }
}

static void next_step(void)
{
    press_key(INPUT_PAGE_DOWN);
    finish_step();
}

/* What follows "LESSON STEP KIND" in claims.txt. */
static Line claim(size_t step, const char *kind)
{
    const Line start = line_of("\n%s %zu %s", lesson, step, kind);
    const char *found = strstr(buffer_text(&claims), start.text);
    expect(found != NULL, "claims.txt lacks a line for this");
    found = found ? found + strlen(start.text) : "";
    return line_of("%.*s", (int)strcspn(found, "\n"), found);
}

/* Whether it comes from the parameters alone, and so is one of the question's own numbers. */
static bool is_given(const Expression *expression)
{
    for (size_t i = 0; i < expression->count; i++)
        if (expression->terms[i].kind == TERM_QUANTITY || expression->terms[i].kind == TERM_READOUT)
            return false;
    return true;
}

/* The line's text, with the givens filled in and the program's results blanked out. */
static Line without_results(const Statement *line)
{
    Buffer text = {0};
    const char *next = line->text.start;
    for (const Value *braces = line->values.items; braces != ARRAY_END(line->values); braces++) {
        const Expression expression = statement_expression(line, braces);
        const double value = braces_value(&expression, app_model(driver.app), &driver.app->scales);
        buffer_add_bytes(&text, next, (size_t)(braces->text.start - next));
        buffer_add(&text, is_given(&expression) ? number_brief(value, 4).text : "?");
        next = span_end(braces->text);
    }
    const Line blanked = line_of("%s%s", buffer_text(&text), next);
    buffer_free(&text);
    return blanked;
}

/* The closed forms are what is left of the working without the program's results. */
static Figures closed_forms(const Step *step)
{
    Figures figures = {.count = 0};
    for (size_t i = step->text; i < step->end; i++) {
        if (app_model(driver.app)->script->lesson_lines.items[i]->keyword.type != KEYWORD_WHY)
            continue;
        Buffer shown = {0};
        const Line blanked = without_results(app_model(driver.app)->script->lesson_lines.items[i]);
        step_add_line(driver.app, i, &shown);
        expect(working_holds(shown.bytes, &(Figures){.count = 0}) &&
                   working_holds(blanked.text, &figures),
               shown.bytes);
        buffer_free(&shown);
    }
    return figures;
}

/* The picture that went with the question may show only numbers that the question gave. */
static void check_not_shown(double value, const char *unit, const char *picture)
{
    const Line shown = line_of(" %s %s", number_brief(value, 4).text, unit);
    const char *question =
        buffer_text(&app_prediction(driver.app, driver.app->guide.step - 1)->asked);
    expect(!*unit || !strstr(picture, shown.text) || strstr(question, shown.text),
           line_of("the question's screen had%s", shown.text).text);
}

static void check_numbers(size_t index, const Figures *figures, const char *picture)
{
    const Statement *line = app_model(driver.app)->script->lesson_lines.items[index];
    size_t opened = 0;
    for (const char *next = line->text.start; *next; next++)
        opened += *next == '{';
    expect(opened == line->values.count, "its braces cannot be read");
    for (size_t i = 0; i < line->values.count; i++) {
        const Expression expression = statement_expression(line, &line->values.items[i]);
        if (is_given(&expression))
            continue;
        const double value = braces_value(&expression, app_model(driver.app), &driver.app->scales);
        const Line shown = line_of(" %s %s ", number_brief(value, 4).text, expression.unit.text);
        expect(figures_have(figures, value), line_of("no working gives%s", shown.text).text);
        check_not_shown(value, expression.unit.text, picture);
    }
}

/* Returns the values of its closed forms. */
static Figures check_working(const Step *step, const char *picture)
{
    const Figures figures = closed_forms(step);
    for (size_t i = step->text; i < step->end; i++)
        if (i == step->text ||
            app_model(driver.app)->script->lesson_lines.items[i]->keyword.type == KEYWORD_WHY)
            check_numbers(i, &figures, picture);
    return figures;
}

static void check_guess(const Step *asked, const Figures *figures, const char *picture)
{
    const double truth = app_prediction(driver.app, driver.app->guide.step - 1)->truth;
    const Expression guess = step_guess(app_script(driver.app), asked);
    expect(figures_have(figures, truth), "no working gives the answer to the guess");
    check_not_shown(truth, guess.unit.text, picture);
}

static void check_choice(size_t number, const Step *asked)
{
    const Line said = claim(number, "right ");
    Report report = {.count = 0};
    Condition condition;
    Cursor cursor = cursor_on(said.text + strcspn(said.text, " "),
                              &app_model(driver.app)->script->final_scene, &report);
    expect(said.text[0] && asked->right == 1U << (said.text[0] - 'a'),
           "another choice is marked right");
    expect(parse_condition(&cursor, &condition), "its claim cannot be read");
    let_play(0.1);
    for (size_t i = 0; i < condition.count && report.errors == 0; i++) {
        Expression sides = {.count = condition.comparisons[i].count};
        memcpy(sides.terms, &condition.terms.terms[condition.comparisons[i].first],
               sides.count * sizeof(Term));
        const double difference = expression_evaluate(&sides, app_model(driver.app)).value;
        const Sides stand = difference < 0 ? SIDES_BELOW : SIDES_ABOVE;
        expect(!isnan(difference) &&
                   condition.comparisons[i].holds_at & (difference == 0 ? SIDES_MET : stand),
               line_of("part %zu of %s is false", i + 1, said.text).text);
    }
}

static bool meets_goal_within_a_while(void)
{
    press(line_of("t%g\r", 40 * app_scene(driver.app)->settings.playback).text);
    return strstr(look(), "You have met the goal") != NULL;
}

static void check_goal(size_t number)
{
    Line values = claim(number, "goal:");
    expect(look() && layout_of(driver.app).panels.frames[SHOW_SLIDERS].height > 0,
           "its sliders are not on view");
    expect(!meets_goal_within_a_while(), "its goal is met from the start");
    for (const char *setting = strtok(values.text, ";"); setting; setting = strtok(NULL, ";")) {
        const Span name = {setting + 1, strcspn(setting + 1, " ")};
        const SliderRange range = slider_range(names_find_parameter(app_scene(driver.app), name));
        press(line_of("r:let%s\r", setting).text);
        const double value = names_find_parameter(app_scene(driver.app), name)->value;
        const double notches = (value - range.min) / range.step;
        expect(value >= range.min && value <= range.max && fabs(notches - round(notches)) < 1e-6,
               "the slider cannot reach that value");
    }
    expect(meets_goal_within_a_while(), "its goal cannot be met");
}

static void check_screen(const Step *step)
{
    const char *screen = look();
    const Layout layout = layout_of(driver.app);
    const Trace *trace = &driver.app->player.timeline.trace;
    StepText text = step_text(driver.app, layout.notes.width, layout.notes.height);
    expect(!driver.app->message.text[0] && !driver.app->showing.wait_failed, screen);
    expect(!text.is_cut && !strstr(screen, "no room"), "it does not fit 80x24");
    expect(!step_asks(step) ||
               trace->furthest <= trace_index(trace, model_time(app_model(driver.app))),
           "its graphs show the future");
    buffer_free(&text.text);
}

/* All of the screen but the step's text. */
static void copy_picture(Buffer *picture)
{
    look();
    screen_fill(&driver.screen, layout_of(driver.app).notes, ' ', PLAIN_PEN);
    screen_write(&driver.screen, picture);
    for (char *end = picture->bytes; (end = strchr(end, '\n'));)
        *end = ' ';
}

/* Returns whether it ends in a goal. */
static bool give_lesson(void)
{
    Buffer question = {0};
    size_t questions = 0;
    Step step = {.text = 0};
    assert_true(driver_open(lesson_find(lesson)->text, 1 << 22));
    driver.glyphs = GLYPHS_SOLID;
    driver.screen.line_drawing = true;
    Report report = {.count = 0};
    expect(app_check(app_model(driver.app), &report) && report.count == 0,
           "carom check finds fault");
    for (size_t number = 1; number <= app_script(driver.app)->step_count; number++) {
        const Step before = step;
        next_step();
        step = app_step(driver.app, number);
        check_screen(&step);
        const Figures figures = check_working(&step, buffer_text(&question));
        if (before.guess != 0)
            check_guess(&before, &figures, buffer_text(&question));
        if (before.choice_count > 0)
            check_choice(number - 1, &before);
        buffer_clear(&question);
        if (step_asks(&step))
            copy_picture(&question);
        questions += step_asks(&step);
    }
    expect(questions > 0 && !app_has_unsaved_edits(driver.app), "it asks nothing, or leaves edits");
    if (step.goal != 0)
        check_goal(driver.app->guide.step);
    buffer_free(&question);
    return step.goal != 0;
}

TEST(every_answer_number_and_goal_of_the_course_holds)
{
    size_t goals = 0;
    read_file(SOURCE_ROOT "/tests/lessons/claims.txt", &claims);
    for (size_t i = 0; i < LESSON_COUNT; i++) {
        lesson = LESSONS[i].name;
        goals += give_lesson();
    }
    buffer_free(&claims);
    assert_int_equal(faults, 0);
    assert_true(3 * goals >= LESSON_COUNT);
}

/* Each goes up by one notch, or down if it is at the top. */
static void move_sliders(void)
{
    for (size_t i = 0; i < app_scene(driver.app)->parameters.count; i++) {
        const Parameter *parameter = &app_scene(driver.app)->parameters.items[i];
        const double before = parameter->value;
        driver.app->slider = i;
        driver.app->slider_edit = 0;
        slider_move(driver.app, before < slider_range(parameter).max ? 1 : -1);
        press("");
        assert_true(app_scene(driver.app)->parameters.items[i].value != before);
    }
}

TEST(the_working_holds_with_the_sliders_moved)
{
    for (size_t i = 0; i < LESSON_COUNT; i++) {
        lesson = LESSONS[i].name;
        if (!strstr(LESSONS[i].text, "\nlet "))
            continue;
        assert_true(driver_open(LESSONS[i].text, 0));
        move_sliders();
        for (size_t number = 1; number <= app_script(driver.app)->step_count; number++) {
            expect(app_go_to_step(driver.app, number, SIZE_MAX, &(Report){.count = 0}),
                   "it cannot be reached");
            const Step step = app_step(driver.app, number);
            check_working(&step, "");
        }
    }
    assert_int_equal(faults, 0);
}

TEST(a_step_that_sets_a_moved_slider_ends_the_warning)
{
    assert_true(driver_open("let g = 8\nlet h = 2\nball at=(g, h)\n"
                            "step One\nstep Two\ndo let h = 3\nstep Three\ndo let g = 9\n",
                            0));
    next_step();
    slider_move(driver.app, 1);
    next_step();
    assert_contains(driver.app->message.text, "the text may not hold");
    next_step();
    assert_string_equal(driver.app->message.text, "");
}

TEST(a_first_step_leaves_a_parameter_that_was_set_on_the_command_line)
{
    Model model;
    Report report = {0};
    assert_true(model_load_text("let g = 8\nlet h = 2\nball at=(g, h)\n"
                                "step One\ndo let g = 1\ndo let h = 1\nstep Two\ndo let g = 9\n",
                                "let g = 5", &model, &report));
    App *app = app_create(&model, &(AppSetup){.overrides = "", .paused = true});
    assert_true(app_go_to_step(app, 1, SIZE_MAX, &report));
    assert_vec(model_ball(app_model(app), 0).position, 5, 1, 0);
    assert_contains(app->message.text, "the text may not hold");
    assert_true(app_go_to_step(app, 2, SIZE_MAX, &report));
    assert_vec(model_ball(app_model(app), 0).position, 9, 1, 0);
    app_destroy(app);
}

static bool asks_for_another_view(void)
{
    const char *text = lesson_find(lesson)->text;
    return strstr(text, "do view") || strstr(text, "do follow") || strstr(text, "do frame");
}

/* Every step has the first one's place and scale, and a graph has eight rows between its legend and
 * its numbers. */
static void check_stage(int width, int height, Glyphs glyphs)
{
    Camera first = {.scale = 0};
    assert_true(driver_open(lesson_find(lesson)->text, 0));
    driver.width = width;
    driver.height = height;
    driver.glyphs = glyphs;
    for (size_t number = 1; number <= app_script(driver.app)->step_count; number++) {
        assert_true(app_go_to_step(driver.app, number, SIZE_MAX, &(Report){.count = 0}));
        look();
        const Layout layout = layout_of(driver.app);
        const int graph = layout.panels.frames[SHOW_PLOT].height;
        first = number == 1 ? layout.camera : first;
        const Vec moved = carom_sub(camera_to_screen(&layout.camera, (Vec){0, 0}),
                                    camera_to_screen(&first, (Vec){0, 0}));
        expect(asks_for_another_view() ||
                   (layout.camera.scale == first.scale && carom_length(moved) < 1e-9),
               "the stage has moved");
        expect(graph == 0 || graph >= 10, "its graph is too low");
    }
}

TEST(the_stage_holds_still_through_every_lesson)
{
    for (size_t i = 0; i < LESSON_COUNT; i++) {
        lesson = LESSONS[i].name;
        if (!strstr(LESSONS[i].text, "\nfill")) { /* those take long, and are walked above */
            check_stage(80, 24, GLYPHS_SOLID);
            check_stage(160, 45, GLYPHS_ASCII);
        }
    }
    assert_int_equal(faults, 0);
}

TEST(wrong_working_is_caught)
{
    Figures figures = {.count = 0};
    assert_true(working_holds("Energy: ½mv² = ½ × 2 × 3² = 9 J, so v = √(9) = 3 m/s", &figures));
    assert_true(figures_have(&figures, 9) && !figures_have(&figures, 9.1));
    assert_false(working_holds("N = m(g + a) = 60 × (10 + 2) = 700 N", &figures));
    assert_false(working_holds("T ≈ 2π × √(1 / 4) ≈ 4 s", &figures));
    assert_true(working_holds("nobody.x = 2", &figures)); /* an unknown name is no number */
}

TEST(page_up_goes_back_exactly)
{
    enum { MOST_STEPS = 10 };
    static const char *const NAMES[] = {"throw",   "head-on",     "whirl",
                                        "vectors", "integrators", "adiabatic"};
    for (size_t i = 0; i < COUNT_OF(NAMES); i++) {
        uint64_t hashes[MOST_STEPS];
        Buffer screens[MOST_STEPS] = {{0}};
        assert_true(driver_open(lesson_find(NAMES[i])->text, 1 << 22));
        const size_t steps = app_script(driver.app)->step_count;
        for (size_t step = 0; step < steps; step++) {
            hashes[step] = state_hash(app_world(driver.app));
            buffer_add(&screens[step], look());
            next_step();
        }
        for (size_t step = steps; step-- > 0;) {
            press("[");
            assert_true(state_hash(app_world(driver.app)) == hashes[step]);
            *strchr(strchr(screens[step].bytes, '\n') + 1, '\n') = '\0';
            assert_contains(look(), screens[step].bytes);
            buffer_free(&screens[step]);
        }
    }
}
