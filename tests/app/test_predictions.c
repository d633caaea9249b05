/* A student's predictions and goals, and the tally of a class's. */
#include "app/share/share.h"
#include "support/check.h"
#include "support/driver.h"

static const char LESSON[] =
    "let u = 5 min=0 max=20 step=1\n"
    "gravity (0, -10)\n"
    "ball at=(0, 0) v=(0, u) name=A\n"
    "step A is thrown up at {u} m/s. What is its acceleration at the top?\n"
    "choice Zero # or so\n"
    "right \"g\", downward\n"
    "step Gravity still acts.\n"
    "why a = {A.acceleration} m/s^2\n"
    "do play until A.vy = 0\n"
    "step How high will it go at twice the speed?\n"
    "guess max(A.y) in cm\n"
    "step Four times as high.\n"
    "do let u = 10\n"
    "do go to 2\n"
    "step Make it pass 7 m.\n"
    "goal A.y > 7\n"
    "do restart\n";

static void open_lesson(uint64_t first_poll)
{
    assert_true(driver_open(LESSON, 1 << 20));
    assert_true(app_check(app_model(driver.app), &(Report){.count = 0}));
    driver.app->setup.first_poll = first_poll;
    press("]");
}

static void go_on(void)
{
    press("]");
    if (driver.app->guide.is_busy)
        press("]");
}

/* The step's text, however it is wrapped on the screen. */
static const char *said(void)
{
    look();
    buffer_clear(&driver.text);
    step_write_text(driver.app, &driver.text);
    return buffer_text(&driver.text);
}

TEST(the_verdict_and_the_working_replace_the_question)
{
    open_lesson(0);
    assert_contains(look(), "a) Zero # or so");
    press("\ra");
    go_on();
    assert_lacks(look(), "at the top?");
    assert_contains(said(), "You chose a, but the answer is b: \"g\", downward");
    assert_contains(look(), "| a = 10 m/s^2");
}

TEST(a_choice_s_letter_answers_until_the_lesson_goes_on)
{
    open_lesson(0);
    press("ac");
    assert_false(is_shown(driver.app->showing.shown, SHOW_ACCELERATION));
    assert_true(is_shown(driver.app->showing.shown, SHOW_CENTRE));
    press("b");
    go_on();
    assert_contains(look(), "You chose b, which is right");
    press("a");
    assert_true(is_shown(driver.app->showing.shown, SHOW_ACCELERATION));
    press("\r");
    assert_contains(look(), "Page Down goes on");
    press("\t\r");
    assert_int_equal(driver.app->mode, UI_MOVING);
}

TEST(a_guess_may_have_units_and_the_last_step_sums_up)
{
    open_lesson(0);
    press("\rb");
    go_on();
    go_on();
    press("\r3 kg\r");
    assert_contains(look(), "3 kg is a mass, but a length is wanted");
    press("A.y\r");
    assert_contains(look(), "not taken");
    press("2.5 m\r");
    assert_contains(look(), "Your guess is 250 cm.");
    go_on();
    assert_contains(said(), "too low. The answer is 500 cm.");
    go_on();
    assert_contains(said(), "You got 1 of your 2 predictions right.");
}

TEST(a_goal_is_met_only_once_the_run_has_got_there)
{
    open_lesson(0);
    for (int step = 1; step < 5; step++)
        go_on();
    assert_contains(look(), "arrows sliders");
    press("t3\r");
    assert_contains(look(), "not met yet");
    press_key(INPUT_RIGHT); /* 11 m/s rises 6.05 m, and 12 m/s rises 7.2 m */
    assert_contains(look(), "not met yet");
    press_key(INPUT_RIGHT);
    assert_contains(look(), "You have met the goal.");
    press("t0.9\r"); /* it passes 7 m at 1 s */
    assert_contains(look(), "not met yet");
}

/* Returns whether it was counted. */
static bool cast(unsigned poll, uint64_t account, const char *value, unsigned time)
{
    const size_t version = driver.app->polls.version;
    teacher_take_ballot(driver.app, line_of("carom answer %u 0 %u %s\n", poll, time, value).text,
                        account);
    return driver.app->polls.version != version;
}

TEST(an_account_counts_once_and_nonsense_not_at_all)
{
    static const char *const NONSENSE[] = {"2", "-1", "0.5", "nan", "inf", "", "1 1", "x"};
    open_lesson(100);
    assert_true(cast(100, 1, "0", 1) && cast(100, 2, "0", 1) && cast(100, 2, "1", 3));
    assert_false(cast(100, 2, "0", 2) || cast(99, 3, "0", 4));
    for (size_t i = 0; i < COUNT_OF(NONSENSE); i++)
        assert_false(cast(100, 4, NONSENSE[i], 5));
    assert_contains(look(), "2 answered");
    press("@");
    assert_true(cast(101, 1, "1", 6));
    press("!");
    assert_contains(look(), "Round 1: 2");
    assert_contains(look(), "Round 2: 1");
    go_on();
    assert_false(cast(101, 5, "1", 7));
    press("$\r");
    assert_contains(driver.file.bytes, "lesson,step,question,round,answer,right,count,date\n");
    assert_contains(driver.file.bytes, "top?\",1,\"a) Zero # or so\",no,1,\n");
    assert_contains(driver.file.bytes, "top?\",2,\"b) \"\"g\"\", downward\",yes,1,\n");
}

TEST(a_wild_guess_does_not_crowd_the_others_into_one_row)
{
    static const char *const GUESSES[] = {"100", "250", "250", "300", "500", "500", "1e30"};
    open_lesson(100);
    go_on();
    go_on();
    for (size_t i = 0; i < COUNT_OF(GUESSES); i++)
        assert_true(cast(101, i, GUESSES[i], 1));
    press("!");
    assert_contains(look(), "250 to 300    2");
    assert_contains(look(), "median 300");
}

TEST(lines_that_make_no_sense_in_a_step_are_refused)
{
    assert_contains(errors_in("choice Up", ""), "belongs to the step above it");
    assert_contains(errors_in("step Q\nchoice Up\nguess 1", ""),
                    "it:3:7: a step asks one question");
    assert_contains(errors_in("step Q\ngoal t = 1\ngoal t = 2", ""), "a step has one goal");
    assert_true(driver_open("step Q\nguess ball2.x\nstep A", 0));
    assert_false(app_check(app_model(driver.app), &(Report){.count = 0}));
}
