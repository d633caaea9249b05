#include "lessons/lessons.h"
#include "render/canvas/shapes.h"
#include "render/screen/screen.h"
#include "support/check.h"
#include "support/driver.h"

static const char *draw(const char *scene, Glyphs glyphs)
{
    assert_true(driver_open(scene, 0));
    driver.glyphs = glyphs;
    return look();
}

/* The extent of what is drawn between the title and the time bar. */
static Rect drawn_bounds(void)
{
    Rect bounds = {{INFINITY, INFINITY}, {-INFINITY, -INFINITY}};
    for (int row = 1; row < layout_of(driver.app).time_bar.top; row++) {
        for (int column = 0; column < driver.width; column++) {
            if (screen_cell(&driver.screen, column, row)->character != ' ')
                bounds = (Rect){rect_between(bounds.low, (Vec){column, row}).low,
                                rect_between(bounds.high, (Vec){column + 1, row + 1}).high};
        }
    }
    return bounds;
}

TEST(the_camera_fits_the_view_and_maps_back)
{
    const Camera camera = camera_fit((Rect){{0, 0}, {10, 10}}, (Area){0, 2, 80, 21});
    assert_vec(camera_to_screen(&camera, (Vec){0, 10}), 20, 2.5, 1e-12);
    assert_vec(camera_to_screen(&camera, (Vec){10, 0}), 60, 22.5, 1e-12);
    assert_vec(camera_to_world(&camera, (Vec){60, 22.5}), 10, 0, 1e-12);
}

TEST(circles_are_round_in_every_glyph_set)
{
    for (Glyphs glyphs = 0; glyphs < GLYPHS_COUNT; glyphs++) {
        draw("view (-5,-5) (5,5)\nball at=(0,0) r=3", glyphs);
        const Vec size = rect_size(drawn_bounds());
        assert_near(size.x, 2 * size.y, 2); /* to the nearest row */
        assert_near(size.y, 12, 1);
    }
}

TEST(a_ball_smaller_than_a_cell_still_shows)
{
    for (Glyphs glyphs = 0; glyphs < GLYPHS_COUNT; glyphs++) {
        draw("view (-5,-5) (5,5)\nball at=(0.3,0.1) r=1e-9", glyphs);
        assert_vec(rect_size(drawn_bounds()), 1.5, 1.5, 0.5);
    }
}

TEST(ascii_has_outlines_and_walls_that_follow_their_slope)
{
    const char *text = draw("view (-20,-5) (20,5)\nball at=(0,0) r=1.5\nwall (-9,-4) (-9,4)\nwall "
                            "(5,-4) (9,4)\nwall (12,4) (16,-4)",
                            GLYPHS_ASCII);
    assert_contains(text, ".--");
    assert_contains(text, "(    )");
    assert_contains(text, "|");
    assert_contains(text, "/");
    assert_contains(text, "\\");
}

TEST(touching_balls_have_a_seam_without_colour)
{
    draw("view (-10,-5) (10,5)\nball at=(-2,0) r=2\nball at=(2,0) r=2", GLYPHS_BRAILLE);
    const uint32_t full = BRAILLE_BLANK + 0xFF;
    assert_true(screen_cell(&driver.screen, 37, 11)->character == full);
    assert_true(screen_cell(&driver.screen, 42, 11)->character == full);
    for (int row = 1; row < 22; row++)
        assert_true(screen_cell(&driver.screen, 39, row)->character != full);
}

TEST(a_ball_out_of_view_is_marked_at_the_edge)
{
    assert_contains(draw("view (0,0) (9,9)\nball at=(1e30,5)", GLYPHS_BRAILLE), ">\n");
}

TEST(with_no_walls_the_view_fits_the_first_seconds)
{
    draw("ball at=(0,0) v=(10,0)", GLYPHS_ASCII);
    assert_true(driver.app->view.home.high.x > 20);
}

TEST(many_specks_are_shaded_by_density)
{
    const char *text =
        draw("fill (0,0) (9,9) n=9000 r=0.01\nfill (9,0) (18,9) n=900 r=0.01\nbox (0,0) (18,9)",
             GLYPHS_ASCII);
    assert_contains(text, "x");
    assert_contains(text, "..");
    assert_lacks(text, "oo");
}

TEST(names_show_until_there_are_more_than_forty)
{
    Buffer scene = {0};
    for (int i = 0; i < 41; i++)
        buffer_printf(&scene, "ball at=(%d,%d) r=0.1 name=B%d\n", i % 7, i / 7, i);
    assert_lacks(draw(buffer_text(&scene), GLYPHS_ASCII), "B40");
    buffer_free(&scene);
    press("\t");
    press("X");
    assert_contains(look(), "B40");
}

TEST(wide_characters_take_two_cells_and_are_never_halved)
{
    Screen screen = {0};
    Buffer text = {0};
    assert_true(screen_reset(&screen, 5, 3));
    assert_int_equal(screen_paragraph(&screen, (Area){0, 0, 5, 2}, "平抛运动", PLAIN_PEN), 2);
    screen_put(&screen, 1, 1, 'x', PLAIN_PEN);
    screen_text(&screen, 0, 2, 5, "e\u0301\033", PLAIN_PEN);
    screen_write(&screen, &text);
    assert_string_equal(buffer_text(&text), "平抛\n x动\ne\u0301\uFFFD\n");
    screen_free(&screen);
    buffer_free(&text);
}

TEST(everything_can_be_drawn_at_any_size)
{
    assert_true(driver_open(lesson_find("glancing")->text, 0));
    press("n");
    driver.app->showing.shown = (1U << SHOW_COUNT) - 1;
    for (driver.height = 1; driver.height < 40; driver.height += 1 + driver.height / 8) {
        for (driver.width = 1; driver.width < 130; driver.width += 1 + driver.width / 4) {
            driver.glyphs = (driver.glyphs + 1) % GLYPHS_COUNT;
            const char *text = look();
            if (driver.width >= 12)
                assert_contains(text, "t=2.000 s");
        }
    }
}

TEST(every_lesson_s_notes_fit_80x24_in_ascii)
{
    for (size_t i = 0; i < LESSON_COUNT; i++) {
        const char *text = draw(LESSONS[i].text, GLYPHS_ASCII);
        const Scene *scene = app_scene(driver.app);
        for (size_t note = 0; note < scene->notes.count; note++)
            assert_contains(text, scene_string(scene, scene->notes.items[note]));
        assert_lacks(text, "no room");
    }
}

RUN_TESTS(CASE(the_camera_fits_the_view_and_maps_back), CASE(circles_are_round_in_every_glyph_set),
          CASE(a_ball_smaller_than_a_cell_still_shows),
          CASE(ascii_has_outlines_and_walls_that_follow_their_slope),
          CASE(touching_balls_have_a_seam_without_colour),
          CASE(a_ball_out_of_view_is_marked_at_the_edge),
          CASE(with_no_walls_the_view_fits_the_first_seconds),
          CASE(many_specks_are_shaded_by_density), CASE(names_show_until_there_are_more_than_forty),
          CASE(wide_characters_take_two_cells_and_are_never_halved),
          CASE(everything_can_be_drawn_at_any_size), CASE(every_lesson_s_notes_fit_80x24_in_ascii))
