/* What a newcomer tries in the first ten minutes. */
#include "scene/data/walls.h"
#include "support/check.h"
#include "support/driver.h"

static void open_new_scene(void)
{
    assert_true(driver_open("", 1 << 20));
    press("C");
    look();
}

static void use_mouse(uint32_t key, Vec point)
{
    const Camera camera = layout_of(driver.app).camera;
    const Vec place = camera_to_screen(&camera, point);
    app_input(driver.app, (Input){key, (int)place.x, (int)place.y});
    let_play(0.1);
}

static void assert_swings(void)
{
    const Vec pivot =
        link_anchor(app_scene(driver.app), app_scene(driver.app)->links.items, 1)->point;
    const Vec start = model_ball(app_model(driver.app), 0).position;
    press("t1\r");
    const Vec later = model_ball(app_model(driver.app), 0).position;
    assert_true(later.y < start.y - 0.1);
    assert_near(carom_length(carom_sub(later, pivot)), carom_length(carom_sub(start, pivot)), 1e-9);
}

TEST(a_pendulum_is_built_by_taking_the_advice_on_the_screen)
{
    open_new_scene();
    assert_contains(look(), "Press A");
    press("A\r");
    assert_contains(look(), "Press J");
    press("J\r");
    assert_swings();
    press("S\rO");
    assert_contains(look(), "saved.scene was opened again");
    assert_near(model_time(app_model(driver.app)), 0, 0);
    assert_swings();
}

TEST(a_block_on_a_ramp_is_tied_over_a_pulley_by_taking_the_advice)
{
    open_new_scene();
    assert_contains(look(), "W to add a ramp");
    press("W\r");
    assert_contains(look(), "Press A to put a block");
    press("A\r");
    assert_contains(look(), "A to hang a weight");
    press("A\r");
    assert_contains(look(), "Press J to tie");
    press("J\rt0.1\r");
    const Scene *scene = app_scene(driver.app);
    const Piece *ramp = wall_piece(scene, scene->walls.items, 0);
    const double sine = fabs(ramp->end.y - ramp->start.y) / piece_length(ramp);
    assert_true(sine > 0.2);
    assert_near(model_ball(app_model(driver.app), 1).velocity.y,
                0.1 * scene->settings.gravity.y * (1 - sine) / 2, 1e-9);
}

TEST(a_ramp_is_typed_by_its_angle_as_the_advice_says)
{
    open_new_scene();
    press("W");
    assert_contains(look(), "(0, 0) polar(5, 30)");
    press("(0, 0) polar(5, 30)\rA\rA");
    assert_contains(look(), "at=polar(5, 30) + (0, -1) ");
    press("\rJ");
    assert_contains(look(), "string ball1 polar(5, 30) ball2");
    press("\r");
    assert_contains(look(), "M to set the selected ball's mass");
    press("M2\r");
    assert_contains(look(), "Done.");
    press("t0.1\r");
    assert_near(model_ball(app_model(driver.app), 1).velocity.y, -0.1 * 9.8 * (2 - 0.5) / 3, 1e-9);
}

TEST(a_pulley_is_suggested_from_the_foot_of_a_ramp_that_is_away_from_the_origin)
{
    open_new_scene();
    press("W(2, -1) (2, -1) + polar(5, 150)\rA\rA\rJ");
    assert_contains(look(), "polar(5, 150) + (2, -1) ball2");
    press("\rt0.1\r");
    assert_near(model_ball(app_model(driver.app), 1).velocity.y, -0.1 * 9.8 * (1 - 0.5) / 2, 1e-9);
}

TEST(a_ball_that_is_typed_into_a_ramp_is_set_down_on_it)
{
    open_new_scene();
    press("W(0, 0) (4, 3)\rA2, 1.5\r");
    const CaromBall ball = model_ball(app_model(driver.app), 0);
    assert_near(ball.position.x, 2 - 0.6 * ball.radius, 1e-9);
    assert_near(ball.position.y, 1.5 + 0.8 * ball.radius, 1e-9);
}

TEST(a_pendulum_is_built_with_the_mouse)
{
    open_new_scene();
    use_mouse(INPUT_PRESS, (Vec){3, 0});
    use_mouse(INPUT_RELEASE, (Vec){3, 0});
    use_mouse(INPUT_PRESS, (Vec){0, 3});
    use_mouse(INPUT_DRAG, (Vec){2, 1});
    use_mouse(INPUT_RELEASE, (Vec){3, 0});
    assert_swings();
}

TEST(a_link_may_name_a_ball_by_its_label_and_holds_from_the_start)
{
    open_new_scene();
    press("A\rt0.5\rJrod 1 (2, 3)\r");
    assert_near(model_time(app_model(driver.app)), 0, 0);
    assert_swings();
}

TEST(the_menu_says_that_there_is_more_and_takes_a_click)
{
    open_new_scene();
    press("l");
    assert_contains(look(), "more below");
    app_input(driver.app, (Input){INPUT_PRESS, 4, 4});
    assert_string_equal(driver.app->source.text, "vectors");
    assert_contains(look(), "Step 1 of");
}

TEST(the_finders_know_the_words_of_physics)
{
    static const char *const SEARCHES[][2] = {{"l/friction", "push"},
                                              {"l/friction", "belt"},
                                              {"l/momentum", "head-on"},
                                              {"/pendulum", "add-link"},
                                              {"/rope", "add-link"},
                                              {"/pendulum", "lesson pendulum"},
                                              {"/zzz", "Nothing in the list matches"}};
    for (size_t i = 0; i < COUNT_OF(SEARCHES); i++) {
        open_new_scene();
        press(SEARCHES[i][0]);
        assert_contains(look(), SEARCHES[i][1]);
    }
}

TEST(the_first_page_of_help_has_sliders_building_saving_and_the_mouse)
{
    static const char *const WORDS[] = {"sliders", "add a ball", "save", "--mouse"};
    open_new_scene();
    press("?");
    for (size_t i = 0; i < COUNT_OF(WORDS); i++)
        assert_contains(look(), WORDS[i]);
}

TEST(keys_work_in_full_width_and_from_a_clicker)
{
    assert_true(driver_open("step One\nstep Two\nstep Three", 0));
    press("】】【");
    assert_contains(look(), "Step 1 of 3");
    driver.app->setup.has_clicker = true;
    press_key(INPUT_RIGHT);
    press("b");
    assert_lacks(look(), "Step");
    press("b");
    assert_contains(look(), "Step 2 of 3");
    press_key(INPUT_F5);
    assert_true(app_is_playing(driver.app));
    press("ｑ");
    assert_true(driver.app->has_quit);
}
