#include "lessons/lessons.h"
#include "render/canvas/canvas.h"
#include "render/screen/screen.h"
#include "render/state/wording.h"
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

TEST(a_bare_scene_shows_its_action_in_a_few_seconds)
{
    static const struct {
        const char *scene;
        double period; /* or 0 if it is everyday */
    } CASES[] = {
        {"field magnetic=0.5\nball at=(0,0) v=(2e6,0) r=0.001 m=1.673e-27 charge=1.602e-19",
         2 * PI * 1.673e-27 / (1.602e-19 * 0.5)},
        {"attraction 6.674e-11\npeg at=(0,0) r=6e6 m=5.97e24\nball at=(7e6,0) v=(0,7545)",
         2 * PI * 7e6 / 7545},
        {"attraction 6.674e-11\npeg at=(0,0) r=7e8 m=1.989e30\nball at=(8.77e10,0) v=(0,54570)",
         76 * 3.156e7},
        {"ball at=(0.002,0) r=0.001 m=0.01 name=A\nspring (-0.01,0) A k=76430 length=0.01",
         1.0 / 440},
        {"ball at=(0,0) m=250 force=(1000,0)", 0},
        {"gravity (0,-9.8)\nball at=(0,0) speed=20 angle=45", 0},
        {"ball at=(0,0) v=(2,0)\nball at=(2,0)\nwall (4.5,-1) (4.5,1)", 0},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        draw(CASES[i].scene, GLYPHS_ASCII);
        const double seconds = CASES[i].period / player_playback(&driver.app->player);
        assert_true(CASES[i].period > 0 ? seconds > 1.5 && seconds < 8
                                        : player_playback(&driver.app->player) == 1);
        assert_int_equal(strstr(look(), " a second") != NULL, CASES[i].period > 0);
    }
}

TEST(the_view_keeps_a_ball_in_sight_and_mostly_holds_still)
{
    enum { FRAMES = 900 };
    int changes = 0;
    draw("ball at=(0,0) m=250 force=(1000,0)", GLYPHS_ASCII);
    double scale = layout_scale(driver.app);
    press(" ");
    for (int frame = 0; frame < FRAMES; frame++) {
        let_play(1.0 / 30);
        const Camera camera = layout_of(driver.app).camera;
        assert_true(
            rect_holds(area_bounds(camera.area),
                       camera_to_screen(&camera, model_ball(app_model(driver.app), 0).position)));
        assert_near(camera.scale / scale, 1, 0.15);
        changes += fabs(camera.scale / scale - 1) > 1e-9;
        scale = camera.scale;
    }
    assert_true(changes < FRAMES / 3);
}

TEST(a_square_scene_gets_18_rows_beside_a_lesson_s_text)
{
    draw("view (0,0) (9,9)\nball at=(4,4)\nstep Which way will it go, if nothing pushes it and it "
         "starts at rest?\n"
         "choice Up\nchoice Down\nright Nowhere\nstep It stays.\ndo show plot",
         GLYPHS_ASCII);
    press("]");
    look();
    assert_true(9 * layout_scale(driver.app) / 2 >= 18);
    driver.width = 50;
    driver.height = 30;
    assert_contains(look(), "a-c answer  PgDn ] next");
}

/* In quarters of a cell. */
static int count_drawn(void)
{
    int count = 0;
    for (int i = driver.width; i < driver.width * layout_of(driver.app).time_bar.top; i++) {
        const ScreenCell cell = driver.screen.cells.items[i];
        static const char QUARTERS[] = {1, 1, 1, 3, 2, 3, 3, 1, 2, 3}; /* from U+2596 on */
        if (cell.character >= 0x2596 && cell.character <= 0x259F)
            count += QUARTERS[cell.character - 0x2596];
        else if (cell.character != ' ')
            count += 2;
        else
            count += cell.pen.style & STYLE_REVERSE ? 4 : 0;
        /* Reverse video on part of a cell shows as a stray line in many fonts. */
        assert_true(cell.character == ' ' || !(cell.pen.style & STYLE_REVERSE));
    }
    return count;
}

TEST(a_body_keeps_its_size_as_it_moves)
{
    for (int i = 0; i < 16; i++) {
        draw(line_of("view (-5,-5) (5,5)\nball at=(0,0) v=(1,0.7) r=%g shape=%s",
                     0.1 + 0.085 * (i - i % 2), i % 2 ? "block" : "ball")
                 .text,
             GLYPHS_SOLID);
        driver.has_colour = driver.screen.line_drawing = true;
        look();
        const int quarters = count_drawn();
        for (int frame = 0; frame < 20; frame++) {
            press("..");
            look();
            assert_int_equal(count_drawn(), quarters);
        }
    }
}

TEST(a_caption_wraps_and_is_not_cut_short)
{
    assert_contains(draw("show geometry ball\nwall (0,0) (9,0)\nball at=(4,3)", GLYPHS_ASCII),
                    "apart.");
}

TEST(times_are_in_a_student_s_units)
{
    assert_string_equal(time_brief(1.2e-7).text, "120 ns");
    assert_string_equal(time_brief(5400).text, "1.5 h");
    assert_string_equal(time_brief(7.94e-21).text, "7.94 × 10⁻²¹ s");
    assert_string_equal(time_text(1234.5, 1.0 / 60).text, "1234.500 s");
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
    screen_reset(&screen, 5, 3);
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
