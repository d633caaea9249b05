/* Edits as statements: their scope, their prompts, and saving them. */
#include "lessons/lessons.h"
#include "support/check.h"
#include "support/driver.h"

static void open_lesson(const char *name)
{
    assert_true(driver_open(lesson_find(name)->text, 1 << 20));
}

static CaromBall ball(size_t number)
{
    return carom_world_ball(app_world(driver.app), number - 1);
}

TEST(prompts_take_expressions_sizes_and_angles)
{
    open_lesson("head-on");
    press("\tVspeed=4 angle=30\rM2^3\rP(1+1)*-3, sqrt(4)\rG9.8\r");
    assert_vec(ball(1).velocity, 2 * sqrt(3), 2, 1e-15);
    assert_vec(ball(1).position, -6, 2, 0);
    assert_vec(ball(1).acceleration, 0, -9.8, 0);
    assert_true(ball(1).mass == 8);
    press("G1,5\r");
    assert_vec(ball(1).acceleration, 1, 5, 0);
    press("G-5/2\r");
    assert_vec(ball(1).acceleration, 0, -2.5, 0);
}

TEST(t_goes_to_a_condition_or_says_that_it_never_comes)
{
    assert_true(driver_open("gravity (0,-10)\nball at=(0,0) v=(0,12) name=A", 0));
    press("tA.vy = 0\r");
    assert_near(ball(1).position.y, 7.2, 1e-12);
    press("tA.y = 9\r");
    assert_contains(look(), "does not come true");
    assert_contains(look(), "t=1.200 s");
}

TEST(an_edit_holds_from_now_on_or_from_the_start)
{
    open_lesson("ramp");
    press("t0.5\rF");
    assert_contains(look(), "from now on. Tab: from the start");
    press("0\rr");
    assert_near(carom_length(ball(1).acceleration), 4, 1e-12);
    assert_contains(look(), "T makes them hold from the start");
    press("T");
    assert_near(carom_length(ball(1).acceleration), 6, 1e-12);
    press("t0.5\rF0.5\t");
    assert_contains(look(), "from the start. Tab: from now on");
    press("\r");
    assert_near(carom_length(ball(1).velocity), 1, 1e-9);
    press("u");
    assert_near(carom_length(ball(1).velocity), 3, 1e-9);
}

TEST(an_edit_on_the_card_keeps_that_impact)
{
    open_lesson("head-on");
    press("nB0\rrn");
    assert_contains(look(), "Impact at 2 s: A and B");
    press("\tXrn");
    assert_contains(look(), "Impact at 2 s: A and B");
    press(".");
    assert_contains(look(), "1 ball");
}

TEST(deleting_a_ball_leaves_the_others_their_numbers)
{
    assert_true(driver_open("ball at=(0,0)\nball at=(2,0)\nball at=(4,0)\nat 2 remove ball2", 0));
    press("t1\r\tX#3\rt3\r");
    assert_contains(look(), "PAUSED  ball 3");
    press("t1.5\r#2\rX");
    assert_contains(look(), "because of line 4");
}

TEST(a_demonstration_keeps_its_text_and_replays_to_the_same_bits)
{
    assert_true(driver_open(
        "# Mine\nlet g = 9 min=1 # a range\ngravity (0,-g)\nrestitution 0.5 # lively\nbox (0,0) "
        "(4,6)\nball at=(2,5) name=A\nfill (0,0) (4,4) n=30 r=0.15 speed=2\nat 1.5 change A m=4\n",
        1 << 20));
    press(":let g = 7\r.......#A\rVspeed=3 angle=20\r#5\rXt1\rB0.8\t\rA1,5.4\rt3\rS");
    assert_contains(look(), "whole scene, with");
    const uint64_t wanted = state_hash(app_world(driver.app));
    press("it.scene\ry");
    const char *text = buffer_text(&driver.file);
    assert_contains(
        text,
        "format 4\n# Mine\nlet g = 7 min=1 # a range\ngravity (0,-g)\nrestitution 0.8 # lively\n");
    assert_contains(text, "at 0.11666666666666667 change A speed=3 angle=20\n");
    assert_true(state_hash(play(text, 3)->world) == wanted);
}

TEST(a_new_scene_is_built_by_key_and_saved_as_typed)
{
    open_lesson("drift");
    press(" CW(-4,0) (4,0)\rA0,3\r\r");
    assert_contains(look(), "PAUSED  ball 1  at (0, 3) m");
    press("L");
    assert_contains(look(), "at (0, 0.5) m");
    press("\ruSit.scene\ry");
    assert_string_equal(buffer_text(&driver.file),
                        "format 4\ntitle A new scene\ngravity (0, -9.8)\nview (-8, -4.5) (8, 4.5)\n"
                        "wall (-4,0) (4,0)\nball at=(0,3)\n");
}

TEST(a_change_with_no_room_stops_the_player_there)
{
    assert_true(driver_open("ball at=(0,0) v=(1,0) name=A\nat 2 peg at=(2,0)", 0));
    press("t5\r");
    assert_contains(look(), "stopped at line 2: it would overlap A at 2 s.");
    assert_contains(look(), "t=2.000 s");
}

TEST(an_edit_does_not_wait_for_an_instant_that_will_not_end)
{
    /* Counting to pi with a mass ratio of 1e20 takes 3e10 impacts, here all at once. */
    assert_true(driver_open("wall (0,-1) (0,1)\nball at=(0.5,0)\nball at=(1.5,0) v=(-1,0) m=1e20\n"
                            "fill (5,5) (9,9) n=1",
                            0));
    for (const char *key = "\tM2\r"; *key; key++)
        app_input(driver.app, (Input){.key = (uint32_t)*key});
    assert_contains(look(), "still being worked out");
}

TEST(a_scene_plots_its_own_curves)
{
    assert_true(
        driver_open("gravity (0,-2)\nball at=(0,0) v=(3,0) name=A\nshow plot\nplot A.vx; A.vy", 0));
    press("t2\r");
    assert_contains(look(), "* Velocity vx of A");
    assert_contains(look(), "o Velocity vy of A");
    assert_contains(look(), " -4+");
    press(":plot A.y against A.x\r");
    assert_contains(look(), " Position y of A (m)\n");
    assert_contains(look(), " Position x of A (m)\n");
    assert_contains(look(), " 6\n");
}

TEST(a_long_wall_is_taken_whole_or_refused)
{
    for (int points = 41; points <= 410; points *= 10) {
        assert_true(driver_open("ball at=(0,50)", 0));
        press(":wall");
        for (int i = 0; i < points; i++)
            press(line_of(" (%d.25, %d.125)", i, i % 2).text);
        press("\r");
        assert_int_equal(app_scene(driver.app)->points.count, points == 41 ? 41 : 0);
    }
    assert_contains(look(), "past the limit");
}

TEST(a_refused_paste_keeps_the_later_edits)
{
    assert_true(driver_open("ball at=(0,0) name=A\nwall (5,0) (5,1)", 0));
    press("t2\r\tM7\rt1\r:");
    press_key(INPUT_PASTE_START);
    press("ball at=(3,3)\rview (0,0) (900,900)\rbogus");
    press_key(INPUT_PASTE_END);
    press("\r");
    assert_contains(look(), "pasted, because of line 3");
    assert_true(driver.app->view.home.high.x < 100);
    press("\033t3\r");
    assert_int_equal(app_scene(driver.app)->ball_count, 1);
    assert_near(carom_world_ball(app_world(driver.app), 0).mass, 7, 0);
    press("E1.5\r");
    assert_int_equal(app_scene(driver.app)->walls.count, 1);
}
