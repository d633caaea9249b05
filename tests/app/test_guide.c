#include "support/check.h"
#include "support/driver.h"

static const char LESSON[] =
    "let h = 5 min=1 max=9 step=1\ngravity (0,-10)\nshow trails\nwall (-9,-0.5) (9,-0.5)\n"
    "peg at=(0,7.6) r=0.5\nball at=(0,h) r=0.5 name=A\n"
    "step How fast?\nstep It has {A.speed} m/s. {1, 2} stays.\ndo play until A.y = 3.2\ndo show "
    "forces\n"
    "step Now {B.m} kg.\ndo ball at=(3,3) m=7 name=B\ndo select B\n";

static const char *faults_in(const char *text)
{
    static Buffer out;
    Report report = {.count = 0};
    buffer_clear(&out);
    app_check(open_scene(text, ""), &report);
    report_write(&report, "it", &out);
    return buffer_text(&out);
}

TEST(a_step_plays_to_its_moment_and_only_then_answers)
{
    assert_true(driver_open(LESSON, 0));
    assert_contains(look(), "PgDn or ] starts");
    press("]]");
    let_play(0.3);
    assert_contains(look(), "How fast?");
    assert_lacks(look(), "Forces");
    let_play(1);
    assert_contains(look(), "It has 6 m/s. {1, 2} stays.");
    assert_contains(look(), "Forces");
    assert_near(model_time(app_model(driver.app)), 0.6, 1e-9);
    press("]");
    assert_contains(look(), "Now 7 kg.");
    assert_int_equal(driver.app->showing.selected, 2);
    press("]");
    assert_contains(look(), "That was the last step");
}

TEST(a_second_press_skips_the_playing_and_not_the_step)
{
    assert_true(driver_open(LESSON, 0));
    press("]]]");
    assert_contains(look(), "It has 6 m/s.");
}

TEST(going_back_asks_before_it_loses_an_edit)
{
    assert_true(driver_open(LESSON, 0));
    press("]\tM3\r[");
    assert_contains(look(), "takes back the edits");
    press("n");
    assert_near(carom_world_ball(app_world(driver.app), 0).mass, 3, 0);
    press("[y");
    assert_near(carom_world_ball(app_world(driver.app), 0).mass, 1, 0);
}

TEST(faulty_steps_are_reported_at_their_place)
{
    assert_contains(errors_in("do restart", ""), "it:1:4: this line belongs to the step above");
    assert_contains(errors_in("step Hm\ndo show froces", ""), "it:2:9:");
    assert_contains(errors_in("step Hm\ndo play until B.x = 1", ""), "it:2:15:");
    assert_contains(faults_in("step Hm\ndo save /tmp/it"), "a step cannot do");
    assert_contains(faults_in("step Hm\ndo dance"), "is not an action");
    assert_contains(faults_in("step Hm\ndo gravity 3 4 5"), "it:2:");
    assert_contains(errors_in("step {B.x}", ""), "warning");
    assert_contains(errors_in("step {1, 2}", ""), "shown as typed");
}

TEST(a_slider_replays_to_the_same_time_and_refuses_what_is_invalid)
{
    assert_true(driver_open(LESSON, 0));
    press("t0.5\r<<>>>");
    assert_near(model_time(app_model(driver.app)), 0.5, 0);
    assert_near(carom_world_ball(app_world(driver.app), 0).position.y, 6 - 1.25, 1e-12);
    assert_true(driver.app->showing.compares);
    assert_near(trace_sample(&driver.app->earlier, 0)->positions[0].y, 5, 0);
    press(">");
    assert_contains(look(), "overlaps the peg");
    press("u");
    assert_near(carom_world_ball(app_world(driver.app), 0).position.y, 5 - 1.25, 1e-12);
}

TEST(the_mouse_moves_a_slider)
{
    assert_true(driver_open(LESSON, 0));
    press("k");
    const Area frame = layout_of(driver.app).panels.frames[SHOW_SLIDERS];
    app_input(driver.app, (Input){INPUT_PRESS, frame.left + 8, frame.top});
    assert_near(app_scene(driver.app)->parameters.items[0].value, 1, 0);
}

TEST(an_action_and_a_lesson_are_found_by_a_few_letters)
{
    assert_true(driver_open(LESSON, 0));
    press("/ener bar");
    assert_contains(look(), ">toggle-energy");
    assert_contains(look(), " 7      energy bars");
    press("\r");
    assert_true(is_shown(driver.app->showing.shown, SHOW_ENERGY));
    press("lw");
    assert_contains(look(), "Circles and gravity");
    assert_contains(look(), "A is whirled");
    press("/keple\r");
    assert_contains(look(), "Kepler's laws");
    assert_contains(look(), "Step 1 of");
}

TEST(a_step_starts_where_the_last_one_ended)
{
    assert_true(driver_open(LESSON, 0));
    press("]t0.9\r]]");
    assert_contains(look(), "It has 6 m/s.");
    press("[");
    assert_near(model_time(app_model(driver.app)), 0.9, 0);
    press("]]");
    assert_near(model_time(app_model(driver.app)), 0.6, 1e-9);
    assert_lacks(look(), "You have changed");
}

TEST(a_step_owns_up_when_a_slider_has_spoiled_it)
{
    assert_true(driver_open(LESSON, 0));
    press("]<]]");
    assert_contains(look(), "It has 4 m/s.");
    assert_contains(look(), "You have changed the scene");
    press("[<<]");
    assert_contains(look(), "does not happen");
    assert_lacks(look(), "It has");
}

TEST(a_moment_is_not_offered_the_lesson_s_own_file)
{
    assert_true(driver_open(LESSON, 0));
    press("S\t");
    assert_contains(look(), "it-0s.scene");
}

TEST(reopening_checks_the_steps)
{
    assert_true(driver_open(LESSON, 0));
    buffer_add(&driver.file, "do bogus\n");
    press("O");
    assert_contains(look(), "The old scene was kept");
}
