/* Matching a scene with measurements, and fitting it to them. All but NIST's are simulated. */
#include "app/app.h"

#include "base/random.h"
#include "cli/files.h"
#include "support/check.h"
#include "support/driver.h"
#include "support/seeds.h"
#include "support/shell.h"

#include <unistd.h>

static void write_file(const char *name, const char *text)
{
    FILE *file = fopen(name, "w");
    assert_non_null(file);
    fputs(text, file);
    assert_int_equal(fclose(file), 0);
}

static const char *ask(const char *scene, const char *flags)
{
    write_file("it.scene", scene);
    return run(line_of("carom %s it.scene", flags).text);
}

/* From the row that starts with the name. */
static Vec fitted(const char *table, const char *name)
{
    const char *row = strstr(table, line_of("\n%s,", name).text);
    if (!row) {
        fail_msg("%s is missing from %s", name, table);
        return (Vec){NAN, NAN};
    }
    char *end = NULL;
    const double value = strtod(row + strlen(name) + 2, &end);
    return (Vec){value, strtod(end + 1, NULL)};
}

/* With a standard deviation of 1. */
static double noise(Random *random)
{
    return sqrt(3) * random_between(random, -1, 1);
}

static void simulate(double (*truth)(double), size_t rows, double interval, double scatter,
                     uint64_t seed)
{
    Random random = {seed};
    Buffer text = {0};
    buffer_add(&text, "t,y\n");
    for (size_t i = 0; i < rows; i++)
        buffer_printf(&text, "%.10g,%.10g\n", (double)i * interval,
                      truth((double)i * interval) + scatter * noise(&random));
    write_file("it.csv", buffer_text(&text));
    buffer_free(&text);
}

#define LINE "let u = 1\nball at=(0, 0) v=(u, 0) name=A\n"
#define ROWS                                                                                       \
    "row t (ms), x (cm), dx (mm)\nrow 3000, 61, 20\nrow 1000, 21, 10\nrow 2000, 39, 10\nrow "      \
    "4000, , 10\n"

TEST(a_line_has_the_textbook_slope_and_error)
{
    const double slope = (0.21 + 2 * 0.39 + 3 * 0.61) / 14;
    const double squares =
        square(0.21 - slope) + square(0.39 - 2 * slope) + square(0.61 - 3 * slope);
    assert_vec(fitted(ask(LINE ROWS "match A.x = [x]", "run --fit u"), "u"), slope,
               sqrt(squares / 2 / 14), 1e-9);
    const double weight = (1 + 4 + 9 / 4.0) / square(0.01);
    assert_vec(fitted(ask(LINE ROWS "match A.x = [x] error=[dx]", "run --fit u"), "u"),
               (0.21 + 2 * 0.39 + 3 * 0.61 / 4) / square(0.01) / weight, 1 / sqrt(weight), 1e-9);
    assert_string_equal(ask(LINE ROWS
                            "match A.x = [x]\nmatch A.vx = 100 * [3]\nkeep t > 1 and t <= 4",
                            "run --table residuals --digits 4"),
                        "t,match,measured,model,residual\n2,1,0.39,2,-1.61\n2,2,1,1,0\n3,1,0.61,3,-"
                        "2.39\n3,2,2,1,1\n4,2,1,1,0\n");
}

/* MGH09 of NIST's Statistical Reference Datasets, from its harder start. */
TEST(it_agrees_with_certified_values)
{
    const char *table =
        ask("let a = 25\nlet b = 39\nlet c = 41.5\nlet d = 39\nball at=(0, 0)\n"
            "row y t\nrow .1957 4\nrow .1947 2\nrow .1735 1\nrow .16 .5\nrow .0844 .25\nrow .0627 "
            ".167\n"
            "row .0456 .125\nrow .0342 .1\nrow .0323 .0833\nrow .0235 .0714\nrow .0246 .0625\n"
            "match a*(t^2 + t*b)/(t^2 + t*c + d) = [y]",
            "run --fit a --fit b --fit c --fit d");
    assert_vec(fitted(table, "a"), 1.9280693458E-01, 1.1435312227E-02, 1e-7);
    assert_vec(fitted(table, "b"), 1.9128232873E-01, 1.9633220911E-01, 1e-7);
    assert_vec(fitted(table, "d"), 1.3606233068E-01, 9.0025542308E-02, 1e-7);
}

static double swing(double t)
{
    return 0.2 * exp(-0.05 * t) * cos(7 * t + 1);
}

TEST(a_frequency_is_found_from_far_off)
{
    const Seeds seeds = seeds_to_try(6);
    for (uint64_t seed = seeds.first; seed < seeds.end; seed++) {
        simulate(swing, 600, 1 / 30.0, 0.004, seed);
        const Vec w = fitted(
            ask(line_of("let w = %g\nlet b = 0.01\nlet y0 = 0.1\nlet u = 0\ndata \"it.csv\"\n"
                        "ball at=(0, y0) v=(0, u) force=(0, -w^2*y) drag=b name=A\nmatch A.y = [y]",
                        7 * (0.5 + fmod((double)seed * 0.2, 1.01)))
                    .text,
                "run --fit w --fit b --fit y0 --fit u"),
            "w");
        assert_near(w.x, hypot(7, 0.05), 4 * w.y);
        assert_at_most(w.y, 1e-3);
    }
}

/* From 1.25 m in a gravity of 10 m/s^2, with a restitution of 0.8. */
static double bounces(double t)
{
    double speed = 5;
    t += 0.5;
    while (t > speed / 5) {
        t -= speed / 5;
        speed *= 0.8;
    }
    return speed * t - 5 * t * t;
}

TEST(a_restitution_is_found_from_far_off)
{
    simulate(bounces, 100, 0.03, 0.005, 1);
    for (int tenths = 2; tenths <= 10; tenths += 4) {
        const Vec e = fitted(ask(line_of("let e = %g\nlet g = 9\nlet h = 1\ngravity (0, "
                                         "-g)\nrestitution e\nwall (-1, -0.1) (1, -0.1)\n"
                                         "ball at=(0, h) r=0.1 name=A\nmatch A.y = [y]",
                                         tenths / 10.0)
                                     .text,
                                 "run --data it.csv --fit e --fit g --fit h"),
                             "e");
        assert_near(e.x, 0.8, 4 * e.y);
        assert_at_most(e.y, 1e-3);
    }
}

TEST(each_row_may_have_a_run_of_its_own)
{
    static const char DROPS[] =
        "let g = 3\nlet h = 1\ngravity (0, -g)\nball at=(0, h) name=A\n"
        "row height; fall; v\nrow 5; 1; 10\nrow 1,25; 0,5; 5\nrow 20; 2;\nmatch h = [height]\n";
    assert_near(
        fitted(ask(line_of("%smatch t = [fall] when A.y = 0", DROPS).text, "run --fit g"), "g").x,
        10, 1e-7);
    assert_near(
        fitted(ask(line_of("%smatch A.speed = [v] until [fall]", DROPS).text, "run --fit g"), "g")
            .x,
        10, 1e-7);
    assert_contains(ask(line_of("%smatch A.speed = [v]", DROPS).text, "check"), "until T");
}

TEST(an_angle_is_converted_and_followed_round)
{
    assert_near(
        fitted(ask("let u = 1.8\nball at=(1, 0) v=(0, u) r=0.1 name=A\nrod (0, 0) A name=R\n"
                   "row t, angle (rad)\nrow 1, 2\nrow 2, 4\nrow 3, 6\nrow 4, 8\nmatch R.angle = "
                   "[angle]",
                   "run --fit u"),
               "u")
            .x,
        2, 1e-8);
}

static double parabola(double t)
{
    return t + 0.1 * t * t;
}

TEST(it_says_what_is_wrong_with_a_fit)
{
    simulate(parabola, 50, 0.1, 0.001, 1);
    assert_contains(ask(LINE "match A.x = [y]", "run --data it.csv --fit u"), "follow a pattern");
    assert_contains(ask(LINE ROWS "match A.x = [x]", "run --fit u=0.5..2"), "the end of its range");
    assert_contains(ask("let a = 1\nlet b = 2\nball at=(0, 0) v=(a*b, 0) name=A\n" ROWS
                        "match A.x = [x]",
                        "run --fit a --fit b"),
                    "tell a and b apart");
    assert_contains(ask("let b = 2\n" LINE ROWS "match A.x = [x]", "run --fit u --fit b"),
                    "nothing about b");
    assert_contains(ask(LINE ROWS "match period(A.x) = [t]", "run --fit u"), "no value for line 5");
    assert_contains(ask(LINE ROWS "match A.vx = [x]", "check"), "needs a speed");
    assert_contains(ask(LINE ROWS "match t = [t] - 2\nmatch A.x = [x]", "check"),
                    "before the scene starts");
    assert_contains(ask(LINE "data \"gone.csv\"", "check"), "no file ./gone.csv");
    assert_int_equal(run_status(), 1);
}

TEST(a_saved_moment_carries_its_rows)
{
    write_file("it.csv",
               "\"Run #1: t (ms)\",unused,\"{x} \"\"(cm)\"\n1000,7,21.125\n2000,7,39.375\n");
    const Line before =
        line_of("%s", ask(LINE "data \"it.csv\"\nmatch A.x = [3]", "run --table residuals"));
    assert_string_equal(run("carom show it.scene --at 0 >saved.scene && rm it.csv && carom run "
                            "saved.scene --table residuals"),
                        before.text);
    assert_contains(run("carom show saved.scene --at 1.5 >later.scene && carom check later.scene "
                        "&& cat later.scene"),
                    "# match A.x = [3]");
    assert_int_equal(run_status(), 0);
}

TEST(the_player_compares_and_fits)
{
    assert_true(driver_open(LINE ROWS "match A.x = [x]", 1 << 20));
    press("k");
    const Measurements *measurements = app_measurements(driver.app);
    assert_near(measurements->matches[0].rms,
                sqrt((square(0.79) + square(1.61) + square(2.39)) / 3), 1e-12);
    fit_ask(driver.app, 0);
    press("\r");
    assert_contains(measurements->result.text, "u = 0.2014 ± 0.0031");
    assert_at_most(measurements->matches[0].rms, 0.011);
    driver_close();
}

TEST(a_scene_that_is_saved_elsewhere_carries_its_rows)
{
    simulate(parabola, 5, 1, 0, 1);
    const Line before =
        line_of("%s", ask(LINE "data \"it.csv\"\nmatch A.x = [y]\n", "run --table residuals"));
    Model model;
    assert_true(model_load_text(LINE "data \"it.csv\"\nmatch A.x = [y]\n", "", &model,
                                &(Report){.count = 0}));
    driver.app =
        app_create(&model, &(AppSetup){&FILE_STORAGE, "it.scene", .overrides = "", .paused = true});
    run("mkdir other");
    press("Sbeside.scene\rSother/far.scene\r");
    driver_close();
    assert_contains(run("cat beside.scene"), "data \"it.csv\"");
    assert_string_equal(run("carom run other/far.scene --table residuals"), before.text);
}

TEST(a_table_opens_by_itself)
{
    write_file("alone.csv", "t;height (cm)\n0;1,5\n1;2,5\n");
    assert_contains(run("carom draw alone.csv"), "height (cm)");
    assert_contains(run("carom draw alone.csv"), "match");
    write_file("alone.csv", "t,x\n");
    assert_contains(run("carom draw alone.csv"), "carom: alone.csv has no rows");
}

TEST(a_watcher_opens_no_file)
{
    simulate(parabola, 5, 1, 0, 1);
    for (int watches = 0; watches < 2; watches++) {
        Model model;
        assert_true(model_load_text(LINE "data \"it.csv\"\nmatch A.x = [y]", "", &model,
                                    &(Report){.count = 0}));
        App *app =
            app_create(&model, &(AppSetup){&FILE_STORAGE, .overrides = "", .watches = watches});
        solving_work(app);
        assert_int_equal(app_measurements(app)->rows.count, watches ? 0 : 5);
        app_destroy(app);
    }
}

static char folder[] = "/tmp/carom-lab-XXXXXX";

TEST(a_folder_is_made)
{
    assert_true(mkdtemp(folder) && chdir(folder) == 0);
}

TEST(the_folder_is_removed)
{
    assert_int_equal(chdir("/"), 0);
    run(line_of("rm -r %s", folder).text);
    assert_int_equal(run_status(), 0);
}
