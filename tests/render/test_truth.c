/* The picture and the graphs must never show something wrong. */
#include "base/number.h"
#include "base/text.h"
#include "render/canvas/canvas.h"
#include "render/graphs/plot.h"
#include "render/screen/screen.h"
#include "render/state/vectors.h"
#include "support/check.h"
#include "support/driver.h"
#include "support/shell.h"

static void open_in(const char *scene, Glyphs glyphs)
{
    assert_true(driver_open(scene, 1 << 20));
    driver.glyphs = glyphs;
    driver.has_colour = driver.screen.line_drawing = glyphs != GLYPHS_ASCII;
}

static bool has_colour(const ScreenCell *cell, Colour colour)
{
    return (cell->pen.colour == colour &&
            (cell->character != ' ' || cell->pen.style & STYLE_REVERSE)) ||
           cell->background == colour;
}

static bool is_marked_near(const Screen *screen, Vec place)
{
    for (int row = (int)(place.y - 0.5); row <= (int)(place.y + 0.5); row++)
        for (int column = (int)place.x - 1; column <= (int)place.x + 1; column++)
            if (has_colour(screen_cell(screen, column, row), COLOUR_RED))
                return true;
    return false;
}

TEST(an_arrow_has_no_gap_and_its_true_length_at_any_angle)
{
    Screen screen = {.line_drawing = true, .has_colour = true};
    for (Glyphs glyphs = 0; glyphs < GLYPHS_COUNT; glyphs++) {
        for (int degrees = 0; degrees < 360; degrees += 7) {
            for (int length = 3; length < 25; length *= 2) {
                screen_reset(&screen, 70, 36);
                const Canvas canvas = canvas_of(&screen, (Area){0, 0, 70, 36}, glyphs);
                const Vec way = in_cells((Vec){cos(degrees * PI / 180), sin(degrees * PI / 180)});
                const Vec from = {35.5, 18.5};
                canvas_arrow(&canvas, from, carom_add_scaled(from, way, length), STROKE_THIN,
                             COLOUR_RED);
                for (int along = 0; along < length; along++)
                    assert_true(is_marked_near(&screen, carom_add_scaled(from, way, along)));
                assert_false(is_marked_near(&screen, carom_add_scaled(from, way, length + 5)));
            }
        }
    }
    screen_free(&screen);
}

TEST(an_arrow_erases_no_cell_of_a_ball_under_it)
{
    static const char BALL[] = "view (-8,-4) (8,4)\nball at=(0,0) r=2.5 color=blue\n";
    for (Glyphs glyphs = GLYPHS_SOLID; glyphs < GLYPHS_COUNT; glyphs++) {
        for (int rise = 0; rise < 3; rise++) {
            open_in(line_of("%smark arrow (-6,%d) (6,%d) color=red", BALL, -rise, rise).text,
                    glyphs);
            look();
            const Camera camera = layout_of(driver.app).camera;
            for (int x = -20; x <= 20; x++) {
                const Vec place = camera_to_screen(&camera, (Vec){x / 10.0, x * rise / 60.0});
                const ScreenCell *cell = screen_cell(&driver.screen, (int)place.x, (int)place.y);
                assert_true(has_colour(cell, COLOUR_BLUE) || cell->pen.style & STYLE_REVERSE);
                assert_true(abs(x) > 10 || (cell->character & ~0xFFU) == BRAILLE_BLANK);
            }
        }
    }
}

TEST(arrows_of_one_kind_share_one_scale)
{
    open_in("gravity (0,-10)\nshow forces\nball at=(0,0) force=(5,0)\nball at=(4,0) m=4",
            GLYPHS_SOLID);
    const RenderState drawn = app_render_state(driver.app);
    ArrowList list;
    vectors_list(&drawn, &list);
    assert_int_equal(list.count, 3);
    assert_near(carom_length(list.items[0].span) / carom_length(list.items[1].span), 4, 1e-12);
    assert_near(carom_length(list.items[1].span) / carom_length(list.items[2].span), 2, 1e-12);
}

TEST(forces_for_which_there_is_no_room_are_shown_as_their_sum)
{
    Buffer scene = {0};
    buffer_add(&scene, "ball at=(0,0) name=A\n");
    for (int i = 1; i <= 13; i++)
        buffer_printf(&scene, "spring A (2,0) k=%d length=1\n", i);
    open_in(scene.bytes, GLYPHS_SOLID);
    buffer_free(&scene);
    const RenderState drawn = app_render_state(driver.app);
    const FreeBody body = forces_on(&drawn, 0);
    Vec sum = {0, 0};
    for (size_t i = 0; i < body.count; i++)
        sum = carom_add(sum, body.forces[i].vector);
    assert_int_equal(body.count, MOST_SHOWN_FORCES);
    assert_vec(sum, 91, 0, 1e-9); /* 1 + 2 + ... + 13 */
}

TEST(the_pull_of_another_ball_is_not_named_like_the_constant)
{
    open_in("attraction 1\nshow forces\nball at=(0,0)\nball at=(4,0)", GLYPHS_SOLID);
    assert_contains(look(), "Fg gravity");
}

static const char FAST_SPRING[] =
    "ball at=(0.1,0) r=0.02 name=A\nshow plot\nplot A.x\nplayback 0.5\n"
    "spring (-0.5,0) A k=(2*pi*60)^2 length=0.5";

TEST(a_spring_at_the_rate_of_the_frames_shows_its_whole_swing)
{
    open_in(FAST_SPRING, GLYPHS_SOLID);
    press(" ");
    let_play(4);
    const RenderState drawn = app_render_state(driver.app);
    Curve curve = {.unit = "m"};
    series_over_time(&drawn, TRACED_CURVES, (Interval){0, 2}, 40, &curve);
    assert_true(curve.points.count >= 40);
    for (size_t i = 1; i < curve.points.count; i++) {
        assert_near(curve.points.items[i].low, -0.1, 1e-7);
        assert_near(curve.points.items[i].high, 0.1, 1e-7);
    }
    ARRAY_FREE(curve.points);
    assert_lacks(look(), "mean");
    press("&");
    assert_contains(look(), "mean 0 m");
}

TEST(the_area_under_a_curve_is_its_integral)
{
    open_in("gravity (0,-10)\nball at=(0,0) name=A\nshow plot area\nplot A.speed", GLYPHS_SOLID);
    press("t3\r");
    assert_contains(look(), "area 45 m");
}

TEST(a_long_run_keeps_its_whole_area_and_its_recent_detail)
{
    /* x = sin(40 t), whose square has a mean of 1/2. */
    open_in("ball at=(0,0) v=(40,0) r=0.1 name=A\nspring (-5,0) A k=1600 length=5\n"
            "show plot area\nplot A.x^2\nplayback 1",
            GLYPHS_SOLID);
    for (int time = 15; time <= 120; time += 15)
        press(line_of("t%d\r", time).text);
    const RenderState drawn = app_render_state(driver.app);
    assert_true(drawn.trace->bins[TRACED_CURVES].count < (size_t)120 * TRACE_RATE);
    Curve curve = {.unit = ""};
    series_over_time(&drawn, TRACED_CURVES, (Interval){119, 120}, 120, &curve);
    assert_true(curve.points.count >= 120);
    for (size_t i = 0; i < curve.points.count; i++)
        assert_near(curve.points.items[i].y, square(sin(40 * curve.points.items[i].x)), 1e-6);
    ARRAY_FREE(curve.points);
    assert_contains(look(), "area 60 ");
}

TEST(an_axis_leaves_out_a_far_zero_and_each_unit_has_its_own)
{
    open_in("ball at=(1000,0) v=(2,0) name=A\nshow plot\nplot A.x; A.kinetic", GLYPHS_ASCII);
    press("t4\r9");
    assert_contains(look(), "1000+");
    assert_contains(look(), "Position x of A (m)");
    assert_contains(look(), "Kinetic energy of A (J)");
}

TEST(every_mark_keeps_its_text_in_every_glyph_set)
{
    static const char *const TEXTS[] = {"one", "two", "three", "four", "5 m", "six", "seven"};
    for (Glyphs glyphs = 0; glyphs < GLYPHS_COUNT; glyphs++) {
        open_in("view (0,0) (20,10)\nball at=(10,5) r=0.3 name=A\nmark label (2,9) \"one\"\n"
                "mark line (4,8) (8,8) \"two\"\nmark circle (16,7) r=1.5 \"three\"\n"
                "mark arrow (1,4) (5,6) \"four\"\nmark span (A.x,0) A \"{A.y} m\"\n"
                "mark angle (6,0) (1,0) (5,3) \"six\"\nmark area (13,0) (19,0) (19,4) \"seven\"",
                glyphs);
        for (size_t i = 0; i < COUNT_OF(TEXTS); i++)
            assert_contains(look(), TEXTS[i]);
    }
}

TEST(seen_from_a_ball_that_ball_holds_still)
{
    open_in("view (-9,-4) (9,4)\nframe A\nball at=(0,0) v=(3,1) name=A\nball at=(0,3)",
            GLYPHS_SOLID);
    const Camera before = layout_of(driver.app).camera;
    press("t2\r");
    const Camera after = layout_of(driver.app).camera;
    const Vec place = camera_to_screen(&before, (Vec){0, 0});
    assert_vec(camera_to_screen(&after, (Vec){6, 2}), place.x, place.y, 1e-9);
}

TEST(the_blocks_set_keeps_to_what_a_poor_font_has)
{
    static const char ALLOWED[] = "─│┌┐└┘├┤┬┴┼═▀▄█▌▐░▒▓■○●•♦×°²";
    open_in("gravity (0,-10)\nshow velocity forces energy plot strobe trails\n"
            "wall (0,3) (4,0) (9,0)\nball at=(1,3) r=0.4 name=A",
            GLYPHS_BLOCKS);
    driver.height = 45;
    press("t1\r");
    for (const char *next = look(), *start = next; *next; start = next)
        if (utf8_next(&next) >= 0x80)
            assert_contains(ALLOWED, line_of("%.*s", (int)(next - start), start).text);
}

TEST(a_line_breaks_inside_no_quantity_or_formula)
{
    Screen screen = {.line_drawing = true};
    Buffer text = {0};
    for (int width = 16; width < 50; width++) {
        screen_reset(&screen, width, 8);
        screen_paragraph(&screen, (Area){0, 0, width, 8},
                         "The ball has only 4 J left, and so v = √(2 × g) gives about 3 m/s.",
                         PLAIN_PEN);
        buffer_clear(&text);
        screen_write(&screen, &text);
        assert_contains(text.bytes, "4 J");
        assert_contains(text.bytes, "√(2 × g)");
        assert_contains(text.bytes, "3 m/s");
    }
    buffer_clear(&text);
    buffer_add_plain(&text, "½μv² × 2π√(2h)");
    assert_string_equal(text.bytes, "(1/2)mu v^2 x 2pi*sqrt(2h)");
    screen_free(&screen);
    buffer_free(&text);
}

TEST(a_figure_is_svg_1_1_and_keeps_text_as_text)
{
    const char *figure =
        run("d=$(mktemp -d); printf 'ball at=(0,0) name=A\\nmark label (3,3) \"<b>&\"\\n"
            "step One\\nstep Two\\ndo go to 1\\n' | carom draw - --step 2 --output $d/f.svg"
            " && cat $d/f.svg; rm -r $d");
    assert_contains(figure, "version='1.1'");
    assert_contains(figure, "&#60;b&#62;&#38;");
    assert_contains(figure, "t = 1.000 s");
    assert_lacks(figure, "paint-order");
    assert_lacks(figure, " href=");
    assert_lacks(run("carom draw throw --at 1 --panel energy"), "A thrown ball");
    assert_contains(run("carom draw throw --at 1 --panel energy"), "total");
}

TEST(a_round_step_is_the_very_number_that_would_be_typed)
{
    static const int BELOW[] = {[1] = 1, 2, 2, 2, 5, 5, 5, 5, 5};
    for (int exponent = -40; exponent <= 40; exponent++) {
        for (int digit = 1; digit <= 9; digit++) {
            const double value = strtod(line_of("%de%d", digit, exponent).text, NULL);
            const double wanted = strtod(line_of("%de%d", BELOW[digit], exponent).text, NULL);
            assert_true(number_round_down(value) == wanted);
        }
    }
}
