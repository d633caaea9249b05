/* Solving and sweeping. */
#include "support/check.h"
#include "support/driver.h"
#include "support/shell.h"

#define THROW                                                                                      \
    "let a = 45\nlet u = 20 min=10 max=30 step=5\ngravity (0, -10)\nball at=(0, 0) speed=u "       \
    "angle=a name=A\n"

static const char *ask(const char *scene, const char *flags)
{
    return run(line_of("printf '%s' | carom %s -", scene, flags).text);
}

/* Rows count from 1, after the heading. */
static double first_cell(const char *table, size_t row)
{
    for (size_t i = 0; i < row && table; i++)
        table = strchr(table + 1, '\n');
    return table && table[1] ? strtod(table + 1, NULL) : NAN;
}

TEST(every_root_in_a_range_is_found)
{
    for (int range = 5; range <= 40; range += 5) {
        const char *table =
            ask(THROW, line_of("run --solve a=1..89 --when A.y=0 --goal A.x=%d", range).text);
        const double low = asin(range / 40.0) * 90 / PI;
        assert_near(first_cell(table, 1), low, range < 40 ? 1e-8 * low : 1e-5);
        assert_true(range < 40 ? fabs(first_cell(table, 2) - (90 - low)) < 1e-7
                               : isnan(first_cell(table, 2)));
    }
    assert_near(first_cell(ask(THROW, "run --solve a=1..89 --when A.y=0 --goal A.x=39.999"), 2),
                90 - asin(39.999 / 40) * 90 / PI, 1e-7);
}

TEST(edges_best_values_and_several_unknowns)
{
    assert_near(first_cell(ask(THROW, "run --solve u --when A.y=0 --goal 'max(A.y) > 40'"), 1), 40,
                1e-7);
    assert_near(first_cell(ask(THROW, "run --solve a=0..80 --when A.y=0 --goal 'largest A.x'"), 1),
                45, 1e-4);
    assert_near(
        first_cell(ask(THROW, "run --solve a --until 1 --goal 'smallest (A.vx - 10)^2'"), 1), 60,
        1e-4);
    assert_near(
        first_cell(ask(THROW, "run --solve u --solve a --until 1 --goal A.x=3 --goal A.y=-1"), 1),
        5, 1e-8);
    assert_near(first_cell(ask("let f = 0.1\nball at=(0,0) v=(6,0) resistance=f name=A",
                               "run --solve f=0.1..9 --until 2 --goal A.speed=0 2>/dev/null"),
                           1),
                3, 1e-8);
    assert_contains(ask(THROW, "show --solve u --at 1 --goal A.vy=0 --set 'let a=90'"), "time 1");
}

TEST(a_start_that_is_just_on_the_edge_is_the_solution)
{
    assert_string_equal(
        ask(THROW, "run --set 'let a=30' --solve a --until 1 --goal 'max(A.y) > 5' --digits 8"),
        "a,t\n30,1\n");
}

TEST(a_jump_or_a_pole_is_no_solution)
{
    assert_contains(ask(THROW, "run --solve u=1..9 --until 1 --goal '(u > 4.3) = 0.5'"),
                    "no solution");
    assert_contains(ask(THROW, "run --solve u=1..9 --until 1 --goal '1/(u - 4.3) = 0'"),
                    "no solution");
    assert_string_equal(
        ask(THROW, "run --solve u=1..9 --until 1 --goal '1/(A.x/cos(a) - 4.3) = 1' --digits 8"),
        "u,t\n5.3,1\n");
    assert_contains(ask(THROW, "run --solve a=1..89 --when A.y=0 --goal A.x=41"),
                    "nearest miss is at a = 45, where the sides differ by 1.");
    assert_int_equal(run_status(), 1);
}

TEST(a_root_beside_a_pole_is_found_with_no_range)
{
    static const char POLE[] = "let p = 1\nball at=(0,0) v=(1/(p - 3.76),0) name=A";
    assert_near(first_cell(ask(POLE, "run --solve p --until 1 --goal A.x=1000"), 1), 3.761, 1e-9);
    assert_near(first_cell(ask(POLE, "run --solve p --until 1 --goal A.x=-1000"), 1), 3.759, 1e-9);
}

TEST(an_oscillation_gives_up_all_its_roots)
{
    static const char SWING[] = "let k = 1\nball at=(1,0) force=(-k*x,0) name=A";
    static const char *const RANGES[] = {"0..1000", "0.001..9000"};
    static const size_t COUNTS[] = {20, 60};
    for (size_t i = 0; i < COUNT_OF(RANGES); i++) {
        const char *table = ask(
            SWING, line_of("run --until 2 --solve k=%s --goal A.x=0 --digits 11", RANGES[i]).text);
        for (size_t n = 0; n < COUNTS[i]; n++)
            assert_near(first_cell(table, n + 1) / square((2 * (double)n + 1) * PI / 4), 1, 1e-8);
        assert_true(isnan(first_cell(table, COUNTS[i] + 1)));
    }
    const char *close = ask(
        THROW, "run --solve u=0..100 --until 0 --goal '(u - 31.41)*(u - 31.4101)*(u - 31.5) = 0'");
    assert_near(first_cell(close, 1), 31.41, 1e-7);
    assert_near(first_cell(close, 2), 31.4101, 1e-7);
    assert_near(first_cell(close, 3), 31.5, 1e-7);
}

/* The roots crowd toward the low end, and come in close pairs. */
TEST(no_pair_of_roots_hides_at_the_low_end)
{
    const double aside = acos(0.9994);
    const char *table = ask("let m = 1\nball at=(1,0) m=m force=(-x,0) name=A",
                            "run --until 44 --solve m=0.157..15.7 --goal A.x=-0.9994 --digits 11");
    for (size_t pair = 0; pair < 16; pair++) {
        const double phase = (35 - 2 * (double)pair) * PI;
        assert_near(first_cell(table, 2 * pair + 1) / square(44 / (phase + aside)), 1, 1e-8);
        assert_near(first_cell(table, 2 * pair + 2) / square(44 / (phase - aside)), 1, 1e-8);
    }
}

TEST(with_no_range_the_start_may_be_wrong_by_any_factor)
{
    for (int power = -20; power <= 20; power += 20) {
        assert_near(
            first_cell(
                ask(THROW,
                    line_of("run --set 'let u = 1e%d' --solve u --when A.y=0 --goal A.x=90", power)
                        .text),
                1),
            30, 1e-7);
        assert_near(
            first_cell(
                ask(line_of("let k = 1e%d\nball at=(0,0) v=(1,0) force=(-k*x,0) name=A", power)
                        .text,
                    "run --solve k --when A.vx=0 --goal A.x=0.5"),
                1),
            4, 1e-7);
        assert_near(
            first_cell(ask(line_of("let u = 1e%d\nball at=(7,0) v=(u,0) name=A", power).text,
                           "run --solve u --until 2 --goal A.x=1"),
                       1),
            -3, 1e-8);
        assert_near(
            first_cell(
                ask(line_of("let u = 1e%d\nlet w = u\nball at=(0,0) v=(u,w) name=A", power).text,
                    "run --solve u --solve w --until 2 --goal A.x=6 --goal A.x*A.y=48"),
                1),
            3, 1e-8);
    }
    assert_near(first_cell(ask("let u = 1e13\ngravity (0,-10)\nball at=(0,0) v=(u,u) r=1e-9 name=A",
                               "run --solve u --when A.y=0 --goal A.x=5"),
                           1),
                5, 1e-7);
    assert_contains(ask(THROW, "run --solve u --until 1 --goal 'A.x^2 = -1'"),
                    "It looked at u from 0 to ");
}

/* Its x is flattest at the top of its swing, where 4 K(1/2) / sqrt(g) gives the period. */
TEST(a_period_is_solved_for_though_its_peaks_are_flat)
{
    const char *table = ask("let l = 1\ngravity (0,-9.8)\nball at=(l,0) r=0 name=A\nrod (0,0) A",
                            "run --solve l --until 10 --goal 'period(A.x) = 2'");
    assert_near(first_cell(table, 1), 9.8 / square(2 * 1.8540746773013719), 1e-9);
    assert_string_equal(
        ask("angles radians", "run --until 9 --measure 'period(sin(pi*t)^40)' --digits 9"),
        "t,period(sin(pi*t)^40)\n9,1\n");
}

TEST(with_no_range_the_nearest_root_is_found)
{
    assert_near(
        first_cell(ask(THROW, "run --set 'let a=20' --solve a --when A.y=0 --goal A.x=39.99"), 1),
        asin(39.99 / 40) * 90 / PI, 1e-7);
    assert_near(
        first_cell(ask(THROW, "run --set 'let a=20' --solve a --when A.y=0 --goal A.x=40"), 1), 45,
        1e-4);
    assert_near(first_cell(ask("let k = 1.233\nball at=(1,0) force=(-k*x,0) name=A",
                               "run --solve k --until 11.27 --goal A.x=0.6702"),
                           1),
                square((4 * PI - acos(0.6702)) / 11.27), 1e-8);
    for (int power = -36; power <= 36; power += 6)
        assert_near(first_cell(ask("let m = 1\nball at=(0,0) m=m force=(1,0) name=A",
                                   line_of("run --solve m --until 2 --goal A.x=1e%d", power).text),
                               1) *
                        pow(10, power),
                    2, 1e-8);
}

TEST(a_small_target_is_found_or_is_not_denied)
{
    static const char AIM[] = "let a = 0\nlet r = 0.003\nball at=(0,0) r=r speed=1 angle=a name=A\n"
                              "ball at=polar(20,48.54) r=r name=B";
    const double aside = asin(0.8 * 0.006 / 20) * 180 / PI;
    const char *table = ask(AIM, "run --solve a=0..90 --until 100 --goal B.speed=0.6");
    assert_near(first_cell(table, 1), 48.54 - aside, 1e-7);
    assert_near(first_cell(table, 2), 48.54 + aside, 1e-7);
    assert_contains(
        ask(AIM, "run --set 'let r=1e-6' --solve a=0..90 --until 100 --goal B.speed=0.6"),
        "The search found no solution.");
}

TEST(an_edge_is_given_last_and_is_named)
{
    static const char CART[] =
        "let F = 10\nball at=(0,0) m=20 v=(1,0) force=(F,0) resistance=50 name=A";
    assert_string_equal(ask(CART, "run --until 1 --solve F --goal A.ax=0 --digits 8"),
                        "F,t\n50,1\n");
    const char *said = ask(CART, "run --until 1 --solve F --goal A.vx=0 --digits 8");
    assert_contains(said, "F = 30 is the edge of that interval");
    assert_contains(said, "F,t\n30,1\n");
    assert_contains(ask("let b = 1\nball at=(0,0) v=(b,0) drag=b name=A",
                        "run --until 1 --solve b=1..99 --goal A.x=1"),
                    "no solution");
}

TEST(rounding_meets_no_goal)
{
    static const char WEDGE[] =
        "gravity (0,-10)\nlet w = 1\npolygon (0,0) (8,0) (8,6) a=(-w,0) friction=0.5 name=P\n"
        "ball at=(4,3) on=P r=0.2 shape=block name=B";
    assert_string_equal(ask(WEDGE, "run --until 0.5 --solve w=0..30 --goal 'B.vy > 0' --digits 7"),
                        "w,t\n20,0.5\n");
    assert_string_equal(ask(WEDGE, "run --until 0.5 --solve w --goal 'B.vy > 0' --digits 7"),
                        "w,t\n20,0.5\n");
    assert_contains(ask(WEDGE, "run --until 0.5 --solve w=3..15 --goal 'B.vy > 0'"), "no solution");
}

TEST(a_sweep_leaves_empty_what_has_no_result)
{
    assert_string_equal(ask(THROW, "run --sweep u --when A.y=6.4 --measure A.vx/u --digits 3"),
                        "u,t,A.vx/u\n10,,\n15,,\n20,0.566,0.707\n25,0.409,0.707\n30,0.327,0.707\n");
    assert_string_equal(ask(THROW, "run --sweep u=1..2 --points 3 --until 0.5 --decimal-comma"),
                        "u;t\n1;0,5\n1,5;0,5\n2;0,5\n");
}

TEST(the_player_solves_and_moves_the_slider)
{
    assert_true(driver_open(THROW, 1 << 20));
    press("Uu: A.x = 90 when A.y = 0\r");
    assert_contains(look(), "The solution is u = 30.");
    assert_near(model_ball(app_model(driver.app), 0).position.x, 90, 1e-7);
    driver_close();
}

TEST(check_tries_every_action)
{
    static const char *const UNSOUND[] = {"plot A.bogus", "select Z", "go to A.x = -5",
                                          "change A m=-1", "solve a: A.x = 1e9 until 1"};
    for (size_t i = 0; i < COUNT_OF(UNSOUND); i++) {
        assert_contains(
            ask(line_of(THROW "step One.\nstep Two.\ndo %s\ndo show velocity\n", UNSOUND[i]).text,
                "check"),
            "<stdin>:7:");
        assert_int_equal(run_status(), 1);
    }
}

TEST(a_hopeless_search_says_how_near_it_came)
{
    const char *said =
        ask("gravity (0,-10)\nball at=(1,0) r=0.1 name=A\nrod (0,0) A", "run --when A.x=5");
    assert_contains(said, "came within 4 of");
    assert_contains(said, "--until");
    assert_contains(ask("gravity (0,-10)\nball at=(0,0) drag=2 name=A", "run --when A.ay=0"),
                    "only approach");
    assert_contains(ask(THROW, "run --when A.y=0 --when A.vy=0"), " then ");
}
