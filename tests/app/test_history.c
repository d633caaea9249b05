/* Stepping back, across edits, within a budget. */
#include "support/check.h"
#include "support/driver.h"

static const char HEAP[] = "gravity (0,-9.81)\nrestitution 0.5\nfriction 0.2\nbox (0,0) (3,5)\n"
                           "ball at=(1.5,4.5) r=0.2\nfill (0,0) (3,3) n=40 r=0.15 speed=2";
static const char RAIL[] =
    "ball at=(0,0) v=(1,0) name=A\nball at=(2,0) name=B\nball at=(5,0) name=C";

enum { FRAMES = 100, ROOMY = 64 << 20 };

static double now(void)
{
    return carom_world_time(app_world(driver.app));
}

static void assert_every_frame_comes_back(const char *scene, size_t budget)
{
    uint64_t hashes[FRAMES + 1];
    assert_true(driver_open(scene, budget));
    for (int frame = 0; frame <= FRAMES; frame++) {
        if (frame == 20)
            press("\tV1,-2\r");
        if (frame == 55)
            press("G3,-9\rX");
        hashes[frame] = state_hash(app_world(driver.app));
        press(frame < FRAMES ? "." : "");
    }
    assert_int_equal(driver.app->player.timeline.edits.count, 3);
    assert_at_most((double)timeline_bytes(&driver.app->player.timeline), (double)budget);
    for (int frame = FRAMES; frame >= 0; frame--) {
        assert_true(state_hash(app_world(driver.app)) == hashes[frame]);
        press(",");
    }
    assert_contains(look(), "This is the start");
    for (int frame = 0; frame <= FRAMES; frame++) {
        assert_true(state_hash(app_world(driver.app)) == hashes[frame]);
        press(".");
    }
}

TEST(rewinding_and_replaying_give_the_same_state_at_every_frame)
{
    assert_every_frame_comes_back(HEAP, ROOMY);
}

TEST(a_small_budget_still_reaches_the_start)
{
    assert_every_frame_comes_back(HEAP, 40000);
}

TEST(so_does_a_stepped_world)
{
    assert_every_frame_comes_back(
        "integrator euler\ngravity (0,-9)\nbox (0,0) (9,9)\nfill (0,0) (9,9) n=9 speed=3", 0);
}

TEST(speed_pauses_and_overlays_change_nothing)
{
    const uint64_t wanted = state_hash(play(HEAP, 4)->world);
    assert_true(driver_open(HEAP, ROOMY));
    press("+w4 ");
    let_play(0.7);
    press("---- nnb,, ");
    let_play(1);
    press("t4\r");
    assert_true(state_hash(app_world(driver.app)) == wanted);
}

TEST(impacts_are_found_both_ways_and_their_absence_is_said)
{
    assert_true(driver_open(RAIL, ROOMY));
    press("b");
    assert_contains(look(), "no earlier impact");
    press("nn");
    assert_contains(look(), "Impact at 3 s: B and C");
    press("n");
    assert_contains(look(), "no further impact");
    assert_near(now(), 3, 1e-12);
    press("t50\rb");
    assert_near(now(), 3, 1e-12);
    press("b");
    assert_near(now(), 1, 1e-12);
    press("r#C\rn");
    assert_near(now(), 3, 1e-12);
}

TEST(a_key_interrupts_a_search_and_leaves_the_time_alone)
{
    assert_true(driver_open("box (0,0) (5,5)\nball at=(2,2) v=(9,7)\nball at=(9,9)", ROOMY));
    press("#2\r");
    app_input(driver.app, (Input){.key = 'n'});
    for (int slice = 0; slice < 100; slice++)
        assert_true(app_work(driver.app));
    assert_contains(look(), "The search is at");
    press(" ");
    assert_contains(look(), "was interrupted");
    assert_near(now(), 0, 0);
}

TEST(a_huge_world_says_that_it_is_replaying_before_it_starts)
{
    assert_true(driver_open("fill (0,0) (999,999) n=60000 v=(1,0)", 0));
    press("..");
    app_input(driver.app, (Input){.key = ','});
    assert_true(app_work(driver.app));
    assert_null(driver.app->player.seeker.world);
    assert_contains(look(), "The replay is at");
    while (app_work(driver.app))
        continue;
    assert_near(now(), player_frame(&driver.app->player), 0);
}

TEST(undo_takes_an_edit_back)
{
    assert_true(driver_open(RAIL, ROOMY));
    press("t0.5\r\tV9,0\rt2\ru");
    assert_near(now(), 0.5, 0);
    press("t2\r");
    assert_near(carom_world_ball(app_world(driver.app), 1).position.x, 3, 1e-12);
    press("t0.5\rV9,0\rrut2\r"); /* from before it, too */
    assert_near(carom_world_ball(app_world(driver.app), 1).position.x, 3, 1e-12);
}

TEST(a_ball_that_was_added_later_stays_selected_through_a_replay)
{
    assert_true(driver_open(RAIL, ROOMY));
    press("t2\r:ball at=(0,5) name=D\rrt2\r");
    assert_contains(look(), "PAUSED  D");
}

TEST(going_back_a_step_brings_back_the_same_impact_s_card)
{
    assert_true(driver_open("ball at=(0,0) v=(1,0) name=A\nball at=(2,0) name=B\n"
                            "ball at=(0,3) v=(1,0) name=C\nball at=(2,3) name=D\n"
                            "step One\nstep Two\ndo go to 5",
                            ROOMY));
    press("]nn");
    const Line card = line_of("%.40s", strstr(look(), "Impact"));
    press("]");
    assert_lacks(look(), "Impact");
    press("[");
    assert_contains(look(), card.text);
}

TEST(when_it_cannot_keep_up_it_slows_and_says_so)
{
    assert_true(driver_open("box (0,0) (9,9)\nfill (0,0) (9,9) n=500 r=0.1 speed=9", ROOMY));
    press("+++++++++ ");
    for (int frame = 0; frame < 10; frame++) {
        app_pass_time(driver.app, 0.1);
        app_work(driver.app);
    }
    assert_contains(look(), "speed x1000  slowed to");
    assert_at_most(now(), 100);
}
