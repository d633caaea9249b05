#include "lessons/lessons.h"
#include "support/check.h"
#include "support/driver.h"

static const char THROW[] = "gravity (0,-10)\nball at=(0,0) v=(3,20) r=0.5 m=2 name=A\n";

static void open_with(const char *scene, const char *more)
{
    assert_true(driver_open(line_of("%s%s", scene, more).text, 1 << 20));
}

TEST(arrows_that_coincide_and_names_that_crowd_all_keep_their_labels)
{
    open_with("show velocity acceleration\nview (-9,-4) (9,4)\n",
              "gravity (1,0)\nball at=(0,0) v=(1,0) name=B");
    const char *picture = strchr(look(), '\n');
    assert_true(strchr(picture, 'v') < strstr(picture, "t=0") &&
                strchr(picture, 'a') < strstr(picture, "t=0"));
    assert_true(driver_open(lesson_find("projectiles")->text, 0));
    for (int frame = 0; frame < 60; frame++) {
        press("...");
        for (int angle = 15; angle <= 75; angle += 15) {
            const char *label = strstr(look(), line_of("%d deg", angle).text);
            assert_non_null(label);
            assert_false(label[6] >= '0' && label[6] <= '9');
        }
    }
}

TEST(the_free_body_diagram_gives_each_force_and_their_sum)
{
    /* On a 3-4-5 slope: N = 0.8 m g, f = N / 4, and 0.6 m g - f is left. */
    open_with("gravity (0,-10)\nfriction 0.25\nshow forces\n",
              "wall (0,3) (4,0) name=slope\nball at=(1,2.5) r=0.3 m=2 on=slope");
    press("t0.5\r");
    static const char *const ROWS[][2] = {
        {"weight", "20 N"}, {"normal", "16 N"}, {"friction", "4 N"}, {"net", "8 N"}};
    for (size_t i = 0; i < COUNT_OF(ROWS); i++) {
        const char *row = strstr(look(), ROWS[i][0]);
        assert_non_null(row);
        row += strlen(ROWS[i][0]);
        assert_memory_equal(row + strspn(row, " "), ROWS[i][1], strlen(ROWS[i][1]));
    }
}

TEST(rounding_reads_as_zero)
{
    assert_true(driver_open(lesson_find("projectiles")->text, 0));
    press("12t3\r");
    assert_lacks(look(), "10^-");
    /* Their momenta are equal and opposite, and the impact is elastic. */
    open_with("ball at=(-1,-0.7) v=(1,0.7) m=0.3 r=0.1\n",
              "ball at=(3,2.1) v=(-3,-2.1) m=0.1 r=0.1");
    press("n");
    assert_contains(look(), "lost 0 J");
    assert_lacks(look(), "e-1");
}

TEST(a_graph_has_round_ticks_over_the_whole_run_or_its_recent_part)
{
    open_with("ball at=(0,0) v=(2,0) name=A\n", "");
    press("QA.x\r9t100\r");
    assert_contains(look(), "Position x of A (m)");
    assert_contains(look(), "200+");
    assert_contains(look(), "  0+");
    assert_contains(look(), " 100");
    press("H");
    assert_contains(look(), " 92 ");
    press("&");
    assert_contains(look(), "mean 190 m");
}

TEST(curves_are_chosen_from_a_list_by_a_few_letters)
{
    open_with(THROW, "");
    press("Qkin\tpot\r");
    assert_contains(look(), "* Kinetic energy");
    assert_contains(look(), "o Potential energy (J)");
    assert_false(app_has_unsaved_edits(driver.app));
}

TEST(a_readout_can_be_large)
{
    open_with(THROW, "");
    press("KA.vy\r");
    assert_contains(look(), "A.vy =");
    assert_true(layout_of(driver.app).readout.height >= 3);
    press("K");
    assert_lacks(look(), "A.vy =");
}

TEST(the_mouse_scrubs_the_time_bar)
{
    open_with(THROW, "");
    const Area bar = layout_of(driver.app).time_bar;
    double before = 0;
    for (int column = bar.left + 3; column <= bar.left + 18; column += 3) {
        app_input(driver.app, (Input){before == 0 ? INPUT_PRESS : INPUT_DRAG, column, bar.top});
        while (app_work(driver.app))
            continue;
        assert_true(model_time(app_model(driver.app)) > before);
        before = model_time(app_model(driver.app));
        assert_int_equal(look()[0] ? screen_cell(&driver.screen, column, bar.top)->character : 0,
                         'O');
    }
}

static bool overlap(Area a, Area b)
{
    return a.height > 0 && b.height > 0 && a.left < b.left + b.width && b.left < a.left + a.width &&
           a.top < b.top + b.height && b.top < a.top + a.height;
}

TEST(the_card_and_a_graph_share_any_screen_from_80x24_up)
{
    assert_true(driver_open(lesson_find("bounce")->text, 0));
    press("n");
    for (driver.height = 24; driver.height < 70; driver.height += 4) {
        for (driver.width = 80; driver.width < 240; driver.width += 13) {
            look();
            const Layout layout = layout_of(driver.app);
            const Area graph = layout.panels.frames[SHOW_PLOT];
            assert_true(graph.height >= (driver.height >= 48 ? driver.height / 3 : 8) &&
                        graph.width >= driver.width / 3);
            assert_true(layout.card.height > 0);
            assert_false(overlap(graph, layout.card) || overlap(graph, layout.camera.area) ||
                         overlap(layout.card, layout.camera.area) ||
                         overlap(layout.card, layout.time_bar));
        }
    }
}

TEST(the_automatic_view_holds_a_whole_flight)
{
    open_with(THROW, "");
    assert_true(driver.app->view.home.high.y >= 20 && driver.app->view.home.high.x >= 12);
}

TEST(measurements_lie_on_the_graph_and_in_the_picture)
{
    /* Each is 0.25 m more than x = 3 t, and than y = 20 t - 5 t^2. */
    open_with(THROW, "row t,x,y\nrow 0,0.25,0.25\nrow 1,3.25,15.25\nrow 2,6.25,20.25\nmatch A.x = "
                     "[x]\nmatch A.y = [y]");
    press("v");
    assert_contains(look(), "Position y of A (m)");
    assert_contains(look(), "Residuals (m): rms 0.25 m");
    assert_contains(look(), "measured");
}

TEST(links_can_be_added_and_erased_by_key)
{
    open_with(THROW, "");
    press("Jrod A (0,2)\r");
    assert_int_equal(app_scene(driver.app)->links.count, 1);
    press("E1\r");
    assert_int_equal(app_scene(driver.app)->links.count, 0);
}

TEST(a_lever_shows_its_weight_and_the_force_of_its_pivot)
{
    /* It balances, and the pivot bears 10 (2 + 2 + 3) N. */
    assert_true(driver_open(
        "gravity (0,-10)\nshow forces values\nball at=(-2,0) r=0 m=2 name=A label=\"the child\"\n"
        "ball at=(2,0) r=0 m=2 name=B\nrod A (0,0) B m=3 label=\"seesaw\"",
        0));
    static const char *const TEXTS[] = {"P 70 N", "W 30 N", "Forces on the child", "seesaw"};
    for (size_t i = 0; i < COUNT_OF(TEXTS); i++)
        assert_contains(look(), TEXTS[i]);
}

TEST(a_movable_pulley_shows_the_pull_of_each_strand)
{
    assert_true(driver_open("gravity (0,-10)\nshow forces\nball at=(0,0) m=6 name=P\n"
                            "string (-3,4) P (3,4) name=rope",
                            0));
    const char *first = strstr(look(), "37.5 N"); /* 2 T cos(37 degrees) = 60 N */
    assert_non_null(first);
    assert_contains(first + 1, "37.5 N");
}
