/* Readouts over the run, and the statements when and whenever. */
#include "scene/files/save.h"
#include "scene/run/run.h"
#include "support/check.h"
#include "support/driver.h"
#include "support/shell.h"

#define SPRING "ball at=(0.3, 0) r=0.1 m=2 name=A\nspring (-2, 0) A k=50 length=2\n"
#define KICKED                                                                                     \
    "ball at=(0, 0) v=(1, 0) name=A\nspring (-10, 0) A k=1\nwhenever A.x = 0: change A "           \
    "v=(1.5*A.vx, 0)\n"

TEST(readouts_match_closed_forms_however_often_one_looks)
{
    static const char *const READOUTS[] = {"max(A.speed)", "min(A.x)", "period(A.x)", "A.distance",
                                           "mean(kinetic)"};
    const double wanted[] = {1.5, -0.3, 2 * PI / 5, 0.3 * (31 - cos(50 - 15 * PI)),
                             2.25 * (0.5 - sin(100) / 200)};
    for (size_t i = 0; i < COUNT_OF(READOUTS); i++) {
        const Line scene = line_of(SPRING "plot %s", READOUTS[i]);
        play(scene.text, 10);
        const double at_once = measure(READOUTS[i]);
        assert_near(at_once, wanted[i], 1e-9);
        open_scene(scene.text, "");
        for (int frame = 1; frame <= 700; frame++)
            advance_to(frame / 70.0);
        assert_near(measure(READOUTS[i]), at_once, 0);
    }
    play(SPRING "plot period(A.x)", 2);
    assert_true(isnan(measure("period(A.x)")));
}

TEST(a_readout_keeps_what_came_before_a_change)
{
    play("ball at=(0, 0) force=(2, 0) name=A\nat 3 change A v=(0, 0)\nplot max(A.vx); A.work", 4);
    assert_near(measure("max(A.vx)"), 6, 1e-12);
    assert_near(measure("A.work"), 18 + 2, 1e-11);
}

TEST(lines_that_act_together_read_their_quantities_first)
{
    static const char *const TRIGGERS[] = {"at 1", "when t = 1:"};
    for (size_t i = 0; i < COUNT_OF(TRIGGERS); i++) {
        play(line_of("ball at=(0, 0) v=(1, 0) name=A\nball at=(0, 5) v=(3, 0) name=B\n"
                     "%s change A v=(B.vx, 0)\n%s change B v=(A.vx, 0)",
                     TRIGGERS[i], TRIGGERS[i])
                 .text,
             2);
        assert_near(position(1).x, 4, 1e-12);
        assert_near(position(2).x, 4, 1e-12);
    }
}

TEST(when_acts_once_and_whenever_each_time)
{
    play(KICKED, 10);
    assert_near(position(1).x, -3.375 * sin(10 - 3 * PI), 1e-9);
    const Model *model = play("ball at=(0, 0) v=(1, 0) name=A\nspring (-10, 0) A k=1\n"
                              "when A.x = 0: change A v=(2*A.vx, 0)\nwhen t > 20: remove A",
                              10);
    assert_near(position(1).x, 2 * sin(10), 1e-9);
    Buffer saved = {0};
    assert_int_equal(scene_write_state(model, &saved), CAROM_OK);
    assert_lacks(buffer_text(&saved), "when A.x");
    assert_contains(buffer_text(&saved), "when t > 20: remove A");
    buffer_free(&saved);
}

TEST(a_runaway_is_refused_with_its_line)
{
    assert_contains(
        run("printf 'ball at=(0,0) v=(1,0) name=A\\nwhenever A.vx > 0: change A v=(-1,0)\\n"
            "whenever A.vx < 0: change A v=(1,0)\\n' | carom run - --until 1"),
        "fires without end");
    assert_contains(run("printf 'ball at=(0,0) v=(1,0) name=A\\nwhenever A.x > 1: change A "
                        "at=(0,0)\\n' | carom run - --until 1e9"),
                    ":2:1: at 10001 s this passes the limit");
    assert_int_equal(run_status(), 1);
}

TEST(stepping_back_across_an_event_is_exact)
{
    assert_true(driver_open(KICKED, 1 << 20));
    press("t7\r");
    const uint64_t hash = state_hash(app_world(driver.app));
    press("t11\rt3\r");
    press("t7\r");
    assert_true(state_hash(app_world(driver.app)) == hash);
    assert_true(state_hash(play(KICKED, 7)->world) == hash);
    press("Kmax(A.vx)\r");
    assert_near(model_time(app_model(driver.app)), 7, 0);
    assert_false(model_lacks_readouts(app_model(driver.app)));
    driver_close();
}

#define GAS                                                                                        \
    "box (0,0) (6,6)\nfill (0,0) (6,6) n=60 r=0.15 speed=2 name=G\nball at=(3,3) r=0.3 name=A\n"
static const char *const GAS_EXTRAS[] = {"",
                                         "gravity (0,-3)",
                                         "gravity (0,-9)\nrestitution 0.5",
                                         "at 0.3 change ball7 v=(9,0)\nat 0.5 gravity (1,0)",
                                         "at 0.2 change A force=(3,0)\nat 0.6 remove ball9",
                                         "time 7\nat 7.4 change ball3 m=5"};

/* A plain reading takes a pass over the balls, where a readout keeps a running total. */
TEST(readouts_of_a_gas_agree_with_readings_at_every_event)
{
    static const char *const TOTALS[] = {"kinetic", "potential", "lost",     "px",
                                         "G.y",     "G.py",      "centre.x", "G.temperature"};
    for (size_t i = 0; i < COUNT_OF(GAS_EXTRAS) * COUNT_OF(TOTALS); i++) {
        const char *total = TOTALS[i % COUNT_OF(TOTALS)];
        const Line mean = line_of("mean(%s)", total);
        const Model *model = open_scene(
            line_of(GAS "%s\nplot %s", GAS_EXTRAS[i / COUNT_OF(TOTALS)], mean.text).text, "");
        const double start = model_time(model);
        double area = 0;
        while (model_time(model) < start + 0.7) {
            const double from = model_time(model);
            advance_to(from);
            const double half = (lesser(model->window.end, model_next_change(model)) - from) / 2;
            for (int side = -1; side <= 1; side += 2) { /* Gauss's rule is exact for a parabola */
                advance_to(from + half * (1 + side / sqrt(3)));
                area += half * measure(total);
            }
            advance_to(greater(from + 2 * half, model_time(model)));
        }
        const double wanted = area / (model_time(model) - start);
        assert_near(measure(mean.text), wanted, 1e-10 * (1 + fabs(wanted)));
    }
}

/* No forecast is made for a condition that reads the count of impacts. */
TEST(conditions_on_the_balls_of_a_gas_miss_no_crossing)
{
    for (size_t i = 0; i < COUNT_OF(GAS_EXTRAS); i++) {
        size_t responses[2];
        for (size_t reads = 0; reads < 2; reads++) {
            const Line scene =
                line_of(GAS "%s\nfor i = 10..30: whenever abs(ball{i}.y - A.x) < 0.01%s or "
                            "ball{i}.vx > 2.5: change A color=red",
                        GAS_EXTRAS[i], reads ? " + 0*impacts" : "");
            const Model *model = open_scene(scene.text, "");
            advance_to(model_time(model) + 0.9);
            responses[reads] = model->responses_made;
        }
        assert_true(responses[0] > 0);
        assert_int_equal(responses[0], responses[1]);
    }
}

TEST(bounces_that_an_event_makes_are_stopped_where_they_pile_up)
{
    static const char *const CONDITIONS[] = {"A.y < 0", "A.y <= 0", "A.y = 0",
                                             "A.y < 0 and A.vy < 0"};
    static const double RESTITUTIONS[] = {0.05, 0.43, 0.6, 0.8, 0.9, 0.97};
    for (size_t i = 0; i < COUNT_OF(CONDITIONS) * COUNT_OF(RESTITUTIONS); i++) {
        const double e = RESTITUTIONS[i / COUNT_OF(CONDITIONS)];
        Model *model = open_scene(
            line_of("gravity (0,-10)\nball at=(0,1) name=A\nwhenever %s: change A v=(0,-%g*A.vy)",
                    CONDITIONS[i % COUNT_OF(CONDITIONS)], e)
                .text,
            "");
        assert_int_equal(model_advance(model, 60, CAROM_UNLIMITED), CAROM_INVALID);
        assert_near(model_time(model) / (sqrt(0.2) * (1 + e) / (1 - e)), 1, 1e-4);
    }
    /* Small bounces that do not shrink go on. */
    play("gravity (0,-10)\nball at=(0,1) name=A\nwhenever A.y < 0: change A v=(0,0.03)", 1);
    assert_near(position(1).y, 0, 5e-5);
}

TEST(periods_are_found_for_an_angle_that_flips_and_a_tiny_orbit)
{
    for (int until = 2; until <= 9; until++) {
        play("ball at=(5.68,0) r=0.1 name=A\nspring (0,0) A k=44.85 length=5\nplot period(A.angle)",
             until);
        assert_near(measure("period(A.angle)"), 2 * PI / sqrt(44.85), 1e-8);
    }
    play("field magnetic=0.33\nball at=(0,0) v=(11e3,0) r=0 m=9e-31 q=1.6e-19 name=A\nplot "
         "period(A.x)",
         3.4e-10);
    assert_near(measure("period(A.x)") / (2 * PI * 9e-31 / (1.6e-19 * 0.33)), 1, 1e-10);
}
