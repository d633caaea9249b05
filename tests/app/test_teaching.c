/* The card, the overlays, the panels, edits and files. */
#include "app/commands/actions.h"
#include "base/random.h"
#include "lessons/lessons.h"
#include "render/panels/panels.h"
#include "render/picture/picture.h"
#include "scene/data/options.h"
#include "scene/files/save.h"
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

TEST(no_key_is_bound_twice_and_the_help_shows_them_all)
{
    open_lesson("drift");
    press("?");
    Buffer pages = {0};
    for (int page = 0; page < 5; page++) {
        buffer_add(&pages, look());
        press_key(INPUT_RIGHT);
    }
    for (size_t i = 0; i < ACTION_COUNT; i++) {
        if (ACTIONS[i].help)
            assert_contains(buffer_text(&pages), ACTIONS[i].help);
        assert_true(!ACTIONS[i].help || strlen(ACTIONS[i].help) <= 18); /* or columns would touch */
        for (size_t j = 0; j < i && ACTIONS[i].key != 0; j++)
            assert_int_not_equal(ACTIONS[i].key, ACTIONS[j].key);
    }
    buffer_free(&pages);
}

TEST(the_card_shows_before_and_after_and_can_hide_the_outcome)
{
    open_lesson("inelastic");
    press("n");
    assert_contains(look(),
                    "A           3      0      6      0      9      2      0      4      0      4");
    assert_contains(look(), "restitution 0  impulse 2 N s  lost 3 J");
    press("h");
    assert_contains(look(),
                    "A           3      0      6      0      9      ?      ?      ?      ?      ?");
    assert_lacks(look(), "3 J");
}

TEST(a_narrow_card_drops_columns_and_keeps_digits)
{
    open_lesson("head-on");
    driver.width = 52;
    press("n");
    assert_contains(look(), "A           3      0    4.5     -3      0    4.5");
}

TEST(charts_count_and_average)
{
    /* It is right of the middle for the second half of the time, and its small double never counts.
     */
    assert_true(driver_open("show plot histogram\nplot right\nview (0,0) (8,4)\n"
                            "ball at=(1.99,1) v=(1,0)\nball at=(7,3) r=0.1 v=(0,4)",
                            0));
    press("t4\r");
    assert_contains(look(), "right of x = 4 m");
    assert_contains(look(), "mean 2.5");
    press("5&");
    assert_contains(look(), "mean 0.498");
}

TEST(balls_in_one_place_keep_their_names)
{
    open_lesson("projectiles");
    press("t4\r");
    assert_contains(look(), "15 deg");
    assert_contains(look(), "75 deg");
}

TEST(a_tiny_value_never_reads_as_zero)
{
    assert_true(driver_open("show ball totals\nball at=(0,0) v=(500,1e-9) r=1.5e-10 m=4e-26", 0));
    assert_contains(look(), "(500, 10^-9) m/s");
    assert_contains(look(), "kinetic   5 x 10^-21 J");
}

TEST(the_geometry_overlay_explains_the_test)
{
    open_lesson("geometry");
    press("ot2\r");
    assert_contains(look(), "P is at -0.1 of the wall, so an end, N, is nearest");
    assert_contains(look(), "N is 1 m away, and the radius is 1 m, so they touch");
}

TEST(the_exact_motion_shows_the_integrator_s_error)
{
    open_lesson("integrators");
    press("et1\r");
    assert_contains(look(), "The error of A is 1 m, upward");
    press("dt1\r");
    assert_contains(look(), "The error of A is 0.5 m, upward");
    press("it1\r");
    assert_contains(look(), "The error of A is 0.5 m, downward");
    press("i");
    assert_lacks(look(), "The error");
}

TEST(pressure_is_measured_from_the_walls)
{
    /* One small ball crossing a 10 m box: 2 m v for each 10 / v seconds, on 40 m of wall. */
    assert_true(driver_open("show pressure\nbox (0,0) (10,10)\nball at=(5,5) v=(10,0) r=1e-6", 0));
    press("t10\r");
    assert_contains(look(), "measured  0.5 N/m");
    assert_contains(look(), "ideal gas 0.5 N/m");
    /* 50 J, and the peg inside takes up a fifth of the box. */
    static const char *const BOXES[] = {"box (0,0) (10,10)", "polygon (0,0) (0,10) (10,10) (10,0)",
                                        "box (0,0) (10,10)\narc at=(20,20) r=1"};
    for (size_t i = 0; i < COUNT_OF(BOXES); i++) {
        assert_true(driver_open(line_of("show pressure\n%s\nball at=(5,1) v=(10,0)\npeg at=(5,6) "
                                        "r=sqrt(20/pi)\npeg at=(-5,6) r=1",
                                        BOXES[i])
                                    .text,
                                0));
        assert_contains(look(), "ideal gas 0.625 N/m");
    }
}

TEST(numbers_can_be_typed_in_and_things_added_and_deleted)
{
    open_lesson("head-on");
    press("\tP-5, 1\rV(2;0,5)\rM7\rR1/2\r");
    assert_vec(ball(1).position, -5, 1, 0);
    assert_vec(ball(1).velocity, 2, 0.5, 0);
    assert_true(ball(1).mass == 7 && ball(1).radius == 0.5);
    press("XA0,9\rW(0,5) (9,5)\rB0.5\rF0.25\r");
    const Scene *scene = app_scene(driver.app);
    assert_true(scene->ball_count == 2 && scene->walls.count == 1);
    assert_true(scene->settings.restitution == 0.5 && scene->settings.friction == 0.25);
    press("E1\r");
    assert_int_equal(app_scene(driver.app)->walls.count, 0);
}

TEST(an_edit_that_would_overlap_or_makes_no_sense_changes_nothing)
{
    static const char *const REFUSED[][2] = {{"P4,0\r", "would overlap B"},
                                             {"R20\r", "would overlap B"},
                                             {"W(4,-3) (4,3)\r", "would overlap B"},
                                             {"M-1\r", "0 or more"},
                                             {"B2\r", "from 0 to 1"},
                                             {":time 5\r", "clock"}};
    open_lesson("head-on");
    const uint64_t hash = state_hash(app_world(driver.app));
    for (size_t i = 0; i < COUNT_OF(REFUSED); i++) {
        press(REFUSED[i][0]);
        assert_contains(look(), REFUSED[i][1]);
        press("\033");
    }
    assert_true(state_hash(app_world(driver.app)) == hash);
    assert_false(app_has_unsaved_edits(driver.app));
}

TEST(a_ball_is_moved_and_thrown_by_key_and_by_mouse)
{
    open_lesson("head-on");
    look();
    press("\r");
    press_key(INPUT_UP);
    press("\t");
    press_key(INPUT_DOWN);
    press("\r");
    assert_true(ball(1).position.y > 0 && ball(1).velocity.y < 0);

    const Camera camera = layout_of(driver.app).camera;
    const Vec place = camera_to_screen(&camera, ball(2).position);
    const uint32_t buttons[] = {INPUT_RIGHT_PRESS, INPUT_PRESS};
    for (size_t i = 0; i < COUNT_OF(buttons); i++) {
        app_input(driver.app, (Input){buttons[i], (int)place.x, (int)place.y});
        app_input(driver.app, (Input){INPUT_DRAG, (int)place.x, (int)place.y - 4});
        app_input(driver.app, (Input){INPUT_RELEASE, (int)place.x, (int)place.y - 4});
    }
    assert_true(ball(2).position.y > 1 && ball(2).velocity.y > 1);
}

TEST(saving_asks_before_an_overwrite_and_a_failure_loses_nothing)
{
    assert_true(driver_open("ball at=(0,0)", 0));
    press("\tM5\rS\r");
    assert_contains(look(), "Overwrite it.scene?");
    press("n");
    assert_lacks(buffer_text(&driver.file), "m=5");
    driver.disk_is_full = true;
    press("S\ry");
    assert_contains(look(), "was not saved: the disk is full");
    assert_contains(look(), "Save as: it.scene");
    press("\033q");
    assert_contains(look(), "unsaved edits");
    driver.disk_is_full = false;
    press("nS\ryq");
    assert_contains(buffer_text(&driver.file), "m=5");
    assert_true(driver.app->has_quit);
}

TEST(a_save_is_the_file_that_show_at_writes)
{
    Buffer wanted = {0};
    const Model *model = play(lesson_find("playground")->text, 2.5);
    scene_write_state(model, &wanted);
    open_lesson("playground");
    press("t2.5\rS\t");
    assert_contains(look(), "Save as: it-2.5s.scene");
    press("it.scene\ry");
    assert_string_equal(buffer_text(&driver.file), buffer_text(&wanted));
    buffer_free(&wanted);
}

TEST(reloading_keeps_the_old_scene_if_the_new_one_has_errors)
{
    assert_true(driver_open("ball at=(0,0)\n", 0));
    buffer_add(&driver.file, "ball at=(5,0)\n");
    press("O");
    assert_contains(look(), "2 balls");
    buffer_add(&driver.file, "bal\n");
    press("O");
    assert_contains(look(), "The old scene was kept. Line 3, column 1");
    assert_contains(look(), "2 balls");
}

TEST(random_keys_and_sizes_break_nothing)
{
    for (size_t i = 0; i < LESSON_COUNT; i++) {
        Random random = {i};
        open_lesson(LESSONS[i].name);
        for (int turn = 0; turn < 300; turn++)
            fidget(random_bits(&random));
        driver.width = 80;
        driver.height = 24;
        press("\033\033\033");
        assert_contains(look(), " t=");
    }
}

TEST(every_action_has_a_name_that_runs_it)
{
    for (const Action *action = ACTIONS; action < ACTIONS + ACTION_COUNT; action++)
        if (action->run)
            assert_true(action_named(action->name)->run == action->run &&
                        action_named(action->name)->argument == action->argument);
    open_lesson("head-on");
    press(":next-impact\r");
    assert_contains(look(), "Impact at 2 s");
}

TEST(everything_that_can_be_shown_is_an_overlay_or_a_panel)
{
    for (Show show = 0; show < SHOW_COUNT; show++) {
        assert_true(overlay_find(show) || panel_find(show));
        assert_non_null(action_named(line_of("toggle-%s", SHOW_NAMES[show]).text));
    }
}

/* Two scenes that differ only in the outcome must look the same while it is hidden. */
TEST(nothing_on_the_screen_gives_a_hidden_outcome_away)
{
    static const char *const SCENES[] = {
        "view (-9,-3) (9,3)\nball at=(-2,0) v=(1,0)\nball at=(0,0)\nball at=(1,0) restitution=1",
        "view (-9,-3) (9,3)\nball at=(-2,0) v=(1,0)\nball at=(0,0)\nball at=(1,0) restitution=0.5"};
    for (Show show = 0; show < SHOW_COUNT; show++) {
        Buffer screens[2] = {0};
        for (size_t i = 0; i < COUNT_OF(SCENES); i++) {
            assert_true(driver_open(SCENES[i], 0));
            driver.height = 40;
            driver.app->showing.shown = show_bit(show);
            press("hn#3\r");
            buffer_add(&screens[i], look());
            *strstr(screens[i].bytes, "Impact") = '\0';
        }
        assert_string_equal(screens[0].bytes, screens[1].bytes);
        buffer_free(&screens[0]);
        buffer_free(&screens[1]);
    }
}

TEST(a_statement_does_what_it_says_or_says_why_not)
{
    open_lesson("head-on");
    press(":playback 4\rs");
    assert_contains(look(), "mark is left every 1 s");
    press(":view (0,0) (2,1)\r");
    assert_vec(layout_of(driver.app).view.centre, 1, 0.5, 0);
    press("u");
    assert_vec(layout_of(driver.app).view.centre, 0, 0, 0);
    press("v:show velocity centre\r");
    assert_true(is_shown(driver.app->showing.shown, SHOW_VELOCITY));
    press(":speed 6\r");
    assert_contains(look(), "did you mean 'seed'? ");
    assert_true(driver_open("ball at=(0,0) friction=1\nball at=(3,0) friction=1", 0));
    press("F0\r");
    assert_contains(look(), "have their own");
    press("B0\r");
    assert_contains(look(), "Done");
}

TEST(edited_means_that_the_file_differs)
{
    open_lesson("head-on");
    press("iiu");
    assert_lacks(look(), "edited");
    press("\tM5\rS\ry");
    assert_lacks(look(), "edited");
    press("uq");
    assert_contains(look(), "unsaved edits");
}

TEST(text_is_cut_and_padded_by_cells)
{
    assert_string_equal(line_in_cells("小球a", 3).text, "小 ");
    assert_string_equal(line_in_cells("é⚡", 4).text, "é⚡ ");
}
