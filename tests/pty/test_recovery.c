/* However a session ends, its unsaved work is offered to the next. */
#include "support/pty_check.h"
#include "support/shell.h"

#define OPEN "cd $PLACE; XDG_STATE_HOME=$PLACE/state exec $CAROM --paused "
#define OFFER "Go on where it was?"

static const char KEPT[] = "ls $PLACE/state/carom | wc -l | tr -d ' '";

static int make_place(void **state)
{
    Line place = {"/tmp/carom-recovery-XXXXXX"};
    if (!mkdtemp(place.text) || setenv("PLACE", place.text, 1) != 0)
        return -1;
    run("printf '# Mine\\nball at=(0,0) v=(1,0) name=A\\n' >$PLACE/mine.scene");
    return run_status();
}

static int remove_place(void **state)
{
    terminal_close(&terminal);
    run("rm -r \"$PLACE\"");
    return run_status();
}

static void open_and_expect(const char *command, const char *outcome)
{
    launch(command);
    expect_shown(outcome);
}

#define PLACE_TEST(name) TEST_BETWEEN(name, make_place, remove_place)

PLACE_TEST(edits_outlast_a_hang_up_and_are_removed_once_saved)
{
    open_and_expect(OPEN "mine.scene", "PAUSED");
    type_and_expect("t2\r", "t=2.000 s");
    type_and_expect("\tM7\r", "edited");
    type_and_expect("t3\r", "t=3.000 s");
    terminal_hang_up(&terminal);
    assert_true(terminal_wait_for_end(&terminal));
    assert_string_equal(run("cd $PLACE/state || exit; ls -ld carom carom/* | cut -c -10"),
                        "drwx------\n-rw-------\n");
    open_and_expect(OPEN "$PLACE/mine.scene", OFFER);
    type_and_expect("y", "t=3.000 s");
    type_and_expect("S\ry", "was saved as");
    assert_string_equal(run("grep -e Mine -e change $PLACE/mine.scene"),
                        "# Mine\nat 2 change A m=7\n");
    assert_string_equal(run(KEPT), "0\n");
}

/* A million cells need far more than this limit. A sanitizer's own reservations do too. */
PLACE_TEST(running_out_of_memory_says_so_in_a_sane_terminal_and_loses_no_edit)
{
#if defined __SANITIZE_ADDRESS__ || !defined __linux__
    skip();
#endif
    launch_with(
        (TerminalSetup){.command = "ulimit -d 20000; " OPEN "mine.scene", .round_trip = 0.2});
    expect_shown("PAUSED");
    type_and_expect("\tM7\r", "edited");
    terminal_resize(&terminal, 1000, 1000);
    expect_exit(1);
    assert_true(terminal_is_sane(&terminal));
    assert_contains(terminal_text(&terminal), "carom: out of memory\n");
    assert_lacks(terminal_text(&terminal), "PAUSED");
    open_and_expect(OPEN "mine.scene", OFFER);
    type_and_expect("y", "is back");
    type_and_expect("S\ry", "was saved as");
    assert_contains(run("cat $PLACE/mine.scene"), "m=7");
}

PLACE_TEST(a_lesson_goes_on_at_its_step_and_can_still_go_back)
{
    run("printf 'step One.\\nstep Two: {A.m}.\\ndo change A m=2\\nstep Three: {A.m}, {A.r}.\\n"
        "do go to 1\\n' >>$PLACE/mine.scene");
    open_and_expect(OPEN "mine.scene --step 2", "Two: 2");
    type_and_expect("\tR3\r]", "Three: 2, 3");
    open_and_expect(OPEN "mine.scene", OFFER);
    type_and_expect("y", "Three: 2, 3");
    type_and_expect("[", "Two: 2");
    type_and_expect("]", "Three: 2, 3");
}

PLACE_TEST(a_new_scene_is_offered_where_its_session_began_until_it_is_declined)
{
    open_and_expect(OPEN "mine.scene", "PAUSED");
    type_and_expect("CA\r", "edited");
    open_and_expect(OPEN "drift", "PAUSED");
    assert_lacks(terminal_text(&terminal), OFFER);
    open_and_expect(OPEN "mine.scene", OFFER);
    type_and_expect("y", "A new scene");
    expect_shown("1 ball");
    open_and_expect(OPEN "mine.scene", OFFER);
    terminal_type(&terminal, "n");
    expect_gone(OFFER);
    assert_string_equal(run(KEPT), "0\n");
}

PLACE_TEST(a_kiosk_keeps_nothing_and_a_home_that_cannot_be_written_is_no_error)
{
    open_and_expect(OPEN "mine.scene --kiosk", "PAUSED");
    type_and_expect("\tM7\r", "edited");
    assert_string_equal(run("ls $PLACE"), "mine.scene\n");
    open_and_expect("touch $PLACE/state; " OPEN "mine.scene", "PAUSED");
    type_and_expect("\tM7\r", "Done.");
    terminal_type(&terminal, "qy");
    expect_exit(0);
}

PLACE_TEST(the_folder_stays_small_and_a_damaged_file_does_no_harm)
{
    open_and_expect(OPEN "mine.scene", "PAUSED");
    type_and_expect("\tM7\r", "edited");
    terminal_close(&terminal);
    run("cd $PLACE/state/carom || exit; own=$(ls); head -n 6 $own >cut; mv cut $own;"
        "seq -f unsaved-%g 100 139 | xargs touch");
    open_and_expect(OPEN "mine.scene", OFFER);
    type_and_expect("y", "could not be recovered");
    assert_string_equal(run(KEPT), "20\n");
}

/* Each round waits until one mass is on the screen, and is killed while it sets the next, and
 * perhaps saves it. One of the two must come back, whether from the scene's file or the other. */
PLACE_TEST(a_kill_at_any_moment_loses_at_most_the_last_key)
{
    uint64_t bits = 1;
    run("echo 'step Mass {A.m}.' >>$PLACE/mine.scene");
    open_and_expect(OPEN "mine.scene", "Mass 1.");
    for (int mass = 10; mass < 70; mass += 2) {
        bits = bits * 6364136223846793005U + 1442695040888963407U;
        terminal_type(&terminal, line_of(":change A m=%d\r", mass).text);
        expect_shown(line_of("Mass %d.", mass).text);
        terminal_type(
            &terminal,
            line_of(bits >> 63 ? ":change A m=%d\rS\ry" : ":change A m=%d\r", mass + 1).text);
        terminal_run(&terminal, 1e-5 * (double)(bits >> 40 & 511));
        open_and_expect(OPEN "mine.scene", "PAUSED");
        if (strstr(terminal_text(&terminal), OFFER))
            type_and_expect("y", "is back");
        expect_shown("Mass ");
        const long found = strtol(strstr(terminal_text(&terminal), "Mass ") + 5, NULL, 10);
        assert_in_range(found, mass, mass + 1);
    }
}
