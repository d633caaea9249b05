/* A kiosk refuses what is too large, and goes on. */
#include "base/memory.h"
#include "support/check.h"
#include "support/driver.h"

#include <sys/wait.h>
#include <unistd.h>

static const char GAS[] =
    "playback 0.01\nlet n = 10\nbox (0,0) (5000,5000)\nfill (0,0) (5000,5000) n=n r=0.1 speed=5";

static void assert_refused(const char *statement, const char *reason)
{
    press(line_of(":%s\r", statement).text);
    assert_contains(driver.app->message.text, reason);
    press("\033");
}

TEST(it_limits_the_balls)
{
    assert_true(driver_open(GAS, 0));
    driver.app->setup.most_balls = 50;
    assert_refused("fill (100,100) (2000,2000) n=990000", "a kiosk allows at most 50 balls");
    assert_refused("let n = 51", "a kiosk allows at most 50 balls");
    assert_refused("at 1 fill (100,100) (2000,2000) n=990000", "only one object at a time");
    assert_refused("whenever sin(t) > 0: wall (-1,0) (-1,1)", "only one object at a time");
    assert_int_equal(app_scene(driver.app)->ball_count, 10);
    press(":let n = 50\r");
    assert_int_equal(app_scene(driver.app)->ball_count, 50);
}

TEST(it_counts_edits_that_were_taken_back)
{
    assert_true(driver_open("ball at=(0,0)", 0));
    driver.app->setup.most_balls = 50;
    press(".\t");
    for (int edits = 0; edits < 2000; edits++)
        press("M2\ru");
    assert_refused("change ball1 m=2", "a kiosk allows at most 2000 edits");
    press("CA\r");
    assert_int_equal(app_scene(driver.app)->ball_count, 1);
}

/* The library takes all that it can get, for a large world and then for snapshots. */
static bool goes_on_at_the_limit(void)
{
    if (!memory_limit(48 << 20) || !driver_open("let k = 1\nfor i = 1..k: ball at=(i, 0)", 0))
        return false;
    press(":let k = 900000\r");
    if (app_scene(driver.app)->ball_count != 1 || !driver_open(GAS, SIZE_MAX / 2))
        return false;
    press(":let n = 900000\r");
    const bool is_refused = app_scene(driver.app)->ball_count == 10;
    press("\033:let n = 10000\rw4");
    for (int second = 1; second <= 40; second++)
        press(line_of("t%g\r", second * player_playback(&driver.app->player)).text);
    look();
    const bool is_thinned = driver.app->player.timeline.budget < 48 << 20;
    press("ur");
    return is_refused && is_thinned && app_scene(driver.app)->ball_count == 10;
}

TEST(it_goes_on_when_the_library_runs_out_of_memory)
{
#if !defined __linux__ || defined __SANITIZE_ADDRESS__
    skip();
#endif
    int status = 0;
    const pid_t child = fork();
    if (child == 0)
        _exit(goes_on_at_the_limit() ? 0 : 2);
    assert_int_equal(waitpid(child, &status, 0), child);
    assert_int_equal(status, 0);
}
