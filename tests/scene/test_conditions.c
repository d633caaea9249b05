/* The moment at which a condition comes true. */
#include "scene/expressions/parser.h"
#include "scene/run/search.h"
#include "support/check.h"

/* NAN if it never does. */
static double when(const char *scene, const char *condition)
{
    const Model *model = open_scene(scene, "");
    Condition sought;
    Report report = {.count = 0};
    Search search;
    assert_true(typed_condition(condition, &model->script->final_scene, &sought, &report));
    assert_true(search_begin(&search, model, &sought, INFINITY));
    SearchStatus status = SEARCH_PENDING;
    while (status == SEARCH_PENDING)
        status = search_work(&search, 5000);
    assert_true(status == SEARCH_FOUND || status == SEARCH_NEVER);
    const double time = status == SEARCH_FOUND ? model_time(&search.model) : NAN;
    search_free(&search);
    return time;
}

#define THROW "gravity (0,-9.8)\nball at=(0,0) v=(0,15) name=A\n"
#define DROP "gravity (0,-10)\nrestitution 0.5\nwall (-9,0) (9,0)\nball at=(0,5.5) name=A\n"

TEST(crossings_touches_and_jumps_are_found)
{
    static const struct {
        const char *scene, *condition;
        double time;
    } CASES[] = {
        {THROW, "A.vy = 0", 15 / 9.8},
        {THROW, "A.speed = 0", 15 / 9.8},
        {THROW, "A.kinetic = 0", 15 / 9.8},
        {THROW, "A.y = 225 / 19.6", 15 / 9.8},
        {THROW, "A.y = 225 / 19.6 - 4.9e-8", 15 / 9.8 - 1e-4},
        {THROW, "A.y = 0", 30 / 9.8},
        {THROW, "(A.y - 10.1) * (A.y - 10.10000001) < 0", 1},
        {THROW, "(A.y - 10.1)^3 = 0", 1},
        {THROW, "(A.y - 10.1)^4 = 0", 1},
        {THROW, "(A.y - 10.1)^7 > 0", 1},
        {"gravity (0,-10)\nball at=(0,0) v=(1,0) name=A", "(A.y + 3.154)^6 = 0",
         0.7942291860665912},
        {THROW, "t = 1000", 1000},
        {THROW, "t = 1e15", 1e15},
        {"attraction 1\npeg at=(0,0) r=1 m=4e20\nball at=(1e12,0) v=(0,2e4) r=1e6 name=A",
         "A.y = 0", PI * 5e7},
        {"ball at=(-5,0) v=(1,0) name=A", "exp(-(A.x/1e-4)^2) = exp(-1)", 5 - 1e-4},
        {THROW, "sqrt(-A.vy) = 1", 16 / 9.8},
        {THROW "time 50", "A.vy = 0", 50 + 15 / 9.8},
        {"gravity (0,-10)\nball at=(0,0) v=(0,1e-4) name=A", "A.y = 0", 2e-5},
        {DROP, "A.y = 0.5", 1},
        {DROP, "A.vy = 0", 1},
        {DROP, "impacts = 2", 2},
        {DROP, "lost = 40", 2},
        {DROP "time 7", "A.vy = 2.5", 8},
        {"gravity (0,-10)\nwall (-9,0) (99,0) friction=0.3\nball at=(0,0.5) v=(7,0) name=A",
         "A.speed = 0", 7 / 3.0},
        {"gravity (0,-10)\nwall (-9,0) (99,0) friction=0.3\nball at=(0,0.5) v=(7,0) name=A",
         "A.x = 49 / 6", 7 / 3.0},
        {"ball at=(-3000,0.001) v=(1000,0) name=A", "1 / sqrt(A.x^2 + A.y^2) = 1000 / sqrt(2)",
         3 - 1e-6},
        {"at 2 ball at=(0,0) v=(1,0) name=C", "C.x = 3", 5},
        {"ball at=(0,0) v=(1,0) name=A\nat 2 change A v=(-1,0)", "A.vx = 0", 2},
        {"gravity (1,-10)\nball at=(0,0) v=(-5,3) name=A", "A.angle = -90", 5},
        {"gravity (0,-10)\nball at=(0,0) v=(-5,3) name=A", "A.angle = 180", 0.3},
        {"integrator euler\ndt 0.1\n" THROW, "A.vy = 0", 1.6},
        {"gravity (0,-1e16)\nball at=(0,0) v=(0,1e3) r=1e-10 name=A", "A.vy = 0", 1e-13},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        const double time = when(CASES[i].scene, CASES[i].condition);
        if (!(fabs(time - CASES[i].time) <= 1e-9 * CASES[i].time))
            fail_msg("case %zu, %s, gives %.17g", i, CASES[i].condition, time);
    }
}

TEST(what_never_happens_is_not_found)
{
    assert_true(isnan(when(THROW, "A.y = 225 / 19.6 + 1e-9")));
    assert_true(isnan(when(THROW, "A.x = 0")));
    assert_true(isnan(when(THROW, "mechanical = 112.5")));
    assert_true(isnan(when("ball at=(0,0.1) v=(0.3,0)\nball at=(3,0) v=(-0.1,0) m=3", "px = 0")));
    assert_true(isnan(when("gravity (0,-10)\nball at=(0,0) v=(-5,3) name=A", "A.angle = 0")));
    assert_true(isnan(when("ball at=(0,0) v=(1,0) name=A\nat 1 remove A", "A.x = 2")));
}

TEST(a_total_of_many_balls_is_followed_to_the_impact_that_crosses)
{
    static const char GAS[] =
        "restitution 0.9\nbox (0,0) (20,20)\nfill (0,0) (20,20) n=1000 r=0.1 speed=2";
    const double time = when(GAS, "kinetic = 1000");
    play(GAS, time * (1 - 1e-9));
    assert_true(measure("kinetic") > 1000);
    advance_to(time);
    assert_true(measure("kinetic") < 1000);
}

TEST(a_total_of_many_balls_is_caught_on_a_brief_crossing)
{
    static const char *const EXTRAS[] = {"", "gravity (0,-1)", "gravity (0,-3)\nrestitution 0.6"};
    static const char *const TOTALS[] = {"px", "G.x", "G.speed", "centre.vy", "G.kinetic"};
    for (size_t i = 0; i < COUNT_OF(EXTRAS) * COUNT_OF(TOTALS); i++) {
        const char *total = TOTALS[i % COUNT_OF(TOTALS)];
        const Line gas = line_of("box (0,0) (9,9)\nfill (0,0) (9,9) n=150 r=0.1 speed=2 name=G\n"
                                 "ball at=(4,4) r=0.3 v=(5,1)\n%s",
                                 EXTRAS[i / COUNT_OF(TOTALS)]);
        const Line followed = line_of("%s\nplot max(%s)", gas.text, total);
        play(followed.text, 0.5);
        const double level = measure(line_of("max(%s)", total).text) - 1e-7;
        const double time = when(gas.text, line_of("%s > %.17g", total, level).text);
        assert_at_most(time, 0.5);
        play(followed.text, time * (1 + 1e-12));
        assert_at_most(level - 1e-9, measure(line_of("max(%s)", total).text));
        play(followed.text, time * (1 - 1e-9));
        assert_true(time == 0 || measure(line_of("max(%s)", total).text) < level + 1e-9);
    }
}

TEST(a_swing_that_is_almost_critically_damped_crosses_and_no_other_does)
{
    static const double DRAGS[] = {3.9, 3.95, 3.96, 3.97, 3.98, 4, 4.001, 4.1, 6};
    for (size_t i = 0; i < COUNT_OF(DRAGS); i++) {
        const double decay = DRAGS[i] / 2;
        const double frequency = sqrt(4 - square(decay));
        const double time = when(
            line_of("ball at=(1,0) drag=%g force=(-4*x,0) name=A\nat 400 remove A", DRAGS[i]).text,
            "A.x = 0");
        if (decay < 2)
            assert_near(time, (PI - atan(frequency / decay)) / frequency, 1e-6);
        else
            assert_true(isnan(time));
    }
    for (int k = 1; k <= 30; k++) {
        const Line hung = line_of("gravity (0,-9.8)\nball at=(0,1) r=0.1 drag=%g name=A\n"
                                  "spring (0,12.3) A k=%d length=12.3-9.8/%d\nat 200 remove A",
                                  2.1 * sqrt(k), k, k);
        assert_true(isnan(when(hung.text, "A.y = 0")));
        assert_true(isnan(when(hung.text, "A.vy = 0")));
    }
}

TEST(a_search_from_where_one_ended_finds_the_next_time)
{
    open_scene("ball at=(1,0) name=A\nspring (-5,0) A k=4 length=5", "");
    for (int half = 1; half <= 200; half++)
        assert_near(advance_until("A.vx = 0"), half * PI / 2, 1e-9 * half);
    for (int half = 200; half <= 400; half++)
        assert_near(advance_until("A.x = 0"), (half + 0.5) * PI / 2, 1e-9 * half);
}

static void assert_when(const char *scene, const char *condition, double time)
{
    const double found = when(scene, condition);
    if (!(fabs(found - time) <= 1e-8 * time))
        fail_msg("%s at %.12g, not %.12g, in\n%s", condition, found, time, scene);
}

TEST(round_numbers_hide_no_touch_and_make_no_false_one)
{
    static const double GRAVITIES[] = {1.62, 9.8, 9.81, 10};
    for (size_t i = 0; i < COUNT_OF(GRAVITIES); i++) {
        for (int speed = 1; speed <= 30; speed++) {
            const double g = GRAVITIES[i];
            const Line thrown = line_of(
                "gravity (0,-%g)\nwall (-9,0) (9,0)\nball at=(0,1) v=(0,%d) name=A", g, speed);
            assert_when(thrown.text, "A.speed = 0", speed / g);
            assert_when(thrown.text, "abs(A.vy) = 0", speed / g);
            assert_when(thrown.text, "1/A.vy = -1", (speed + 1) / g);
            assert_when(thrown.text, "A.y > 1 and A.vy < 0", speed / g);
            const Line sprung =
                line_of("ball at=(%g,0) r=0.1 name=A\nspring (-20,0) A k=%d length=20", g, speed);
            assert_when(sprung.text, "A.speed = 0", PI / sqrt(speed));
            assert_when(sprung.text, "A.acceleration = 0", PI / 2 / sqrt(speed));
            assert_when(sprung.text, "A.x = 0 then A.x = 0", 1.5 * PI / sqrt(speed));
            assert_true(isnan(when(
                line_of("gravity (0,-%g)\nball at=(0,0) drag=%d name=A\nat 999 remove A", g, speed)
                    .text,
                "A.ay = 0")));
        }
    }
}

/* A drop of 5 m takes 1 s and ends at 10 m/s, whatever the ball's radius. */
TEST(a_condition_of_touching_comes_true_just_after_the_impact)
{
    static const char *const RADII[] = {"0", "1e-9", "0.1"};
    for (size_t i = 0; i < COUNT_OF(RADII); i++) {
        const Line radius = line_of("let r = %s", RADII[i]);
        open_scene("gravity (0,-10)\nrestitution 0.5\nwall (-9,0) (9,0) name=floor\n"
                   "ball at=(0,5+r) r=r m=2 name=A\nplot before(A.vy)",
                   radius.text);
        assert_near(advance_until("A.y = r"), 1, 1e-9);
        assert_near(measure("floor.impulse"), 30, 1e-8);
        assert_near(measure("A.vy"), 5, 1e-8);
        assert_near(measure("before(A.vy)"), -10, 1e-8);
        advance_to(1.1);
        assert_near(measure("before(A.vy)"), 4, 1e-8);
        open_scene("ball at=(0,0) v=(1,0) r=r name=A\nball at=(3+2*r,0) r=r name=B", radius.text);
        assert_near(advance_until("B.x - A.x = 2*r"), 3, 1e-9);
        assert_near(measure("B.vx"), 1, 1e-9);
    }
}
