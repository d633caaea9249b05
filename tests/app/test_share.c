#include "app/share/share.h"
#include "app/state/step_text.h"
#include "scene/expressions/parser.h"
#include "support/check.h"
#include "support/driver.h"

/* The driver's app is the teacher. */
static App *watcher;
static Publication publication;
static Buffer file;
static double now;

static void open_both(const char *lesson)
{
    Model model;
    app_destroy(watcher);
    publication_free(&publication);
    buffer_free(&file);
    publication = (Publication){.stamp = 0};
    assert_true(driver_open(lesson_find(lesson)->text, 1 << 20));
    assert_true(model_load_text("title Carom", "", &model, &(Report){.count = 0}));
    watcher = app_create(&model, &(AppSetup){.overrides = "", .watches = true, .most_balls = 50});
}

static void settle(void)
{
    for (int rounds = 0; follow_clock(watcher, now) || rounds == 0; rounds++) {
        assert_true(rounds < 10);
        while (app_work(watcher))
            app_was_seen(watcher);
    }
}

static void pass_on(bool has_ended)
{
    now += 1;
    buffer_clear(&file);
    assert_true(publish(driver.app, &publication, now, has_ended, &file));
    follow_read(watcher, &file);
    settle();
}

static const char *look_at_watcher(void)
{
    App *teacher = driver.app;
    driver.app = watcher;
    const char *text = look();
    driver.app = teacher;
    return text;
}

static void assert_in_step(void)
{
    pass_on(false);
    assert_true(model_time(app_model(watcher)) == model_time(app_model(driver.app)));
    assert_true(state_hash(app_world(watcher)) == state_hash(app_world(driver.app)));
}

TEST(a_watcher_has_the_teacher_s_bits_through_steps_edits_and_rewinds)
{
    static const char *const KEYS[] = {"]", "]]", "...", ",", "\tV1,1\r", "t2\r",
                                       ">", "u",  "r",   "]", "l/gas\ry", "t0.5\r"};
    open_both("throw");
    for (size_t i = 0; i < COUNT_OF(KEYS); i++) {
        press(KEYS[i]);
        assert_in_step();
    }
    assert_contains(look_at_watcher(), "A gas in a box");
}

TEST(a_hidden_outcome_stays_hidden)
{
    open_both("head-on");
    press("hn");
    assert_in_step();
    app_input(watcher, (Input){.key = 'h'});
    assert_contains(look_at_watcher(), "impulse ? N s");
    press("h");
    assert_in_step();
    assert_contains(look_at_watcher(), "impulse 6 N s");
}

TEST(a_student_goes_on_alone_and_rejoins)
{
    open_both("drift");
    assert_in_step();
    app_input(watcher, (Input){.key = '.'});
    press("t3\r");
    pass_on(false);
    assert_near(model_time(app_model(watcher)), 1.0 / 60, 1e-12);
    assert_contains(look_at_watcher(), "ON YOUR OWN");
    app_input(watcher, (Input){.key = 'L'});
    assert_in_step();
}

TEST(a_student_who_rejoins_brings_no_answers_from_another_lesson)
{
    open_both("ramp");
    press("]");
    assert_in_step();
    watcher->following.is_detached = true;
    for (const char *key = "l/head-on\r"; *key; key++)
        app_input(watcher, (Input){.key = (uint32_t)*key});
    *app_prediction(watcher, 1) = (Prediction){true, 500, .truth = NAN};
    app_input(watcher, (Input){.key = 'L'});
    assert_in_step();
    assert_false(app_prediction(watcher, 1)->is_given);
}

TEST(watchers_are_told_how_the_teacher_is)
{
    open_both("drift");
    assert_contains(look_at_watcher(), "Waiting for the teacher");
    pass_on(false);
    now += 5;
    settle();
    assert_contains(look_at_watcher(), "has stopped");
    pass_on(true);
    assert_contains(look_at_watcher(), "has quit");
    pass_on(false);
    assert_contains(look_at_watcher(), "is back");
}

TEST(a_damaged_or_newer_file_gets_a_message)
{
    open_both("head-on");
    press("]n\tM2\r");
    pass_on(false);
    for (size_t i = 0; i < file.length; i++) {
        const char own = file.bytes[i];
        file.bytes[i] = "9\n-\033"[i % 4];
        follow_read(watcher, &file);
        follow_clock(watcher, now);
        app_work(watcher);
        assert_lacks(look_at_watcher(), "\033");
        file.bytes[i] = own;
    }
    watcher->message = (Line){""};
    player_interrupt(&watcher->player);
    buffer_shorten(&file, file.length - 1);
    follow_read(watcher, &file);
    assert_contains(look_at_watcher(), "damaged");
    file.bytes[strlen("carom share ")] = '9';
    follow_read(watcher, &file);
    assert_contains(look_at_watcher(), "newer");
}

TEST(a_key_that_does_nothing_leaves_a_student_following)
{
    open_both("drift");
    assert_in_step();
    app_input(watcher, (Input){.key = 'S'});
    app_input(watcher, (Input){.key = '`'});
    assert_lacks(look_at_watcher(), "ON YOUR OWN");
}

/* Nothing of a later step's text, no right choice and nothing to be guessed. */
static void assert_no_secrets(void)
{
    const Script *own = driver.app->player.timeline.script;
    const Script *shared = watcher->player.timeline.script;
    assert_int_equal(shared->step_count, own->step_count);
    for (size_t number = driver.app->guide.step; number <= own->step_count; number++) {
        const Step step = script_step(shared, number);
        const Span text = shared->lesson_lines.items[step.text]->text;
        const Expression guess = step_guess(shared, &step);
        assert_int_equal(step.right, 0);
        assert_true(step.guess == 0 || expression_evaluate(&guess, app_model(watcher)).value == 0);
        if (number > driver.app->guide.step)
            assert_true(strspn(text.start, ". ") >= text.length);
    }
}

static Line said_by(const App *app)
{
    Buffer text = {0};
    step_write_text(app, &text);
    const Line line = line_of("%s", buffer_text(&text));
    buffer_free(&text);
    return line;
}

static Line unit_of_guess(const App *app)
{
    const Step step = app_step(app, app->guide.step);
    const Expression guess = step_guess(app_script(app), &step);
    return line_of("%s %g", guess.unit.text, guess.unit.factor);
}

TEST(lessons_are_shared_as_far_as_they_have_got)
{
    for (size_t i = 0; i < LESSON_COUNT; i++) {
        open_both(LESSONS[i].name);
        if (app_scene(driver.app)->ball_count > 20) /* these take long to play */
            continue;
        for (size_t step = 1; step <= driver.app->player.timeline.script->step_count; step++) {
            assert_true(app_go_to_step(driver.app, step, SIZE_MAX, &(Report){.count = 0}));
            pass_on(false);
            assert_string_equal(watcher->following.error.text, "");
            assert_no_secrets();
            assert_string_equal(unit_of_guess(watcher).text, unit_of_guess(driver.app).text);
            if (!app_step(driver.app, step).guess && !app_step(driver.app, step).goal)
                assert_string_equal(said_by(watcher).text, said_by(driver.app).text);
        }
    }
}

TEST(a_student_of_a_shared_account_who_joins_late_is_warned_not_to_answer_twice)
{
    open_both("ramp");
    driver.app->setup.first_poll = 100;
    driver.app->polls.account_is_shared = true;
    press("]");
    assert_true(teacher_take_ballot(driver.app, "carom answer 100 7 1 0\n", 1));
    pass_on(false);
    assert_contains(watcher->message.text, "it would count twice");
}

TEST(a_step_that_changes_nothing_makes_no_watcher_replay)
{
    open_both("ramp");
    press("]");
    pass_on(false);
    const size_t opened = watcher->scenes_opened;
    press("]]");
    assert_in_step();
    assert_int_equal(watcher->scenes_opened, opened);
    assert_contains(look_at_watcher(), "The answer is a");
}
