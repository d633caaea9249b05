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
