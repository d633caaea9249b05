/* However it ends, the terminal is left sane and no process is left behind. */
#include "support/pty_check.h"

#include <signal.h>

static void launch_far_away(const char *command)
{
    launch_with((TerminalSetup){.command = command, .round_trip = 0.2});
    expect_time(1);
}

static void expect_death_by(int number)
{
    assert_true(terminal_wait_for_end(&terminal));
    assert_true(WIFSIGNALED(terminal.status));
    assert_int_equal(WTERMSIG(terminal.status), number);
    assert_true(terminal_is_sane(&terminal));
    assert_lacks(terminal_text(&terminal), "q quit");
}

PTY_TEST(replies_in_flight_never_reach_the_shell)
{
    launch_far_away("exec $CAROM");
    terminal_type(&terminal, "q");
    expect_exit(0);
    assert_true(terminal_is_sane(&terminal));
    assert_lacks(terminal_text(&terminal), "R");
}

PTY_TEST(signals_restore_the_terminal)
{
    static const int SIGNALS[] = {SIGTERM, SIGQUIT, SIGHUP};
    for (size_t i = 0; i < COUNT_OF(SIGNALS); i++) {
        launch_far_away("ulimit -c 0; exec $CAROM");
        kill(terminal.child, SIGNALS[i]);
        expect_death_by(SIGNALS[i]);
    }
    launch_far_away("exec $CAROM");
    terminal_type(&terminal, "\003");
    expect_death_by(SIGINT);
}

PTY_TEST(so_does_a_crash)
{
    launch("ulimit -c 0; exec $CAROM --paused --mouse");
    expect_picture();
    kill(terminal.child, SIGABRT);
    expect_death_by(SIGABRT);
    assert_contains(buffer_text(&terminal.down.bytes), "\033[?1002l");
}

PTY_TEST(a_dropped_connection_ends_it_even_with_no_signal)
{
    /* In a session of its own it gets no SIGHUP, and has only the dead terminal to go by. */
    launch("trap '' HUP; setsid -w $CAROM --paused");
    expect_shown("PAUSED");
    terminal_hang_up(&terminal);
    assert_true(terminal_wait_for_end(&terminal));
}

PTY_TEST(it_can_be_suspended_and_resumed)
{
    launch_with((TerminalSetup){.command = "PS1='ready> ' exec sh -i", .round_trip = 0.1});
    expect_shown("ready> ");
    terminal_type(&terminal, "$CAROM\r");
    expect_time(0.5);
    type_and_expect("\032", "Stopped");
    terminal_run(&terminal, 0.3);
    assert_true(terminal_is_sane(&terminal));
    assert_lacks(terminal_text(&terminal), "^[[");
    type_and_expect("fg\r", "q quit");
    expect_time(terminal_time_shown(&terminal) + 0.5);
    type_and_expect("q", "ready> ");
    terminal_run(&terminal,
                 0.5); /* that prompt is the old one, and the last replies are still being read */
    type_and_expect("echo status $?\r", "status 0");
}

PTY_TEST(a_kiosk_cannot_be_suspended_and_touches_no_file)
{
    launch(
        "f=$(mktemp); echo 'ball at=(0,0)' >$f; set -m; $CAROM --kiosk $f; s=$?; rm $f; exit $s");
    expect_shown("q quit");
    type_and_expect("\032S", "A kiosk saves no files");
    type_and_expect("O", "A kiosk reads no files");
    type_and_expect("lg\r", "A glancing blow");
    terminal_type(&terminal, "\tM2\rq");
    expect_exit(0);
}

PTY_TEST(a_kiosk_refuses_an_edit_that_its_memory_could_not_hold)
{
    launch("exec $CAROM --kiosk --paused drift");
    expect_shown("PAUSED");
    type_and_expect(":fill (5,5) (5000,5000) n=900000 r=0.1\r", "5000 balls");
    terminal_type(&terminal, "\033");
    terminal_run(&terminal, 0.3);
    terminal_type(&terminal, "q");
    expect_exit(0);
}

PTY_TEST(it_resumes_under_a_wrapper_script)
{
    launch("PS1='ready> ' exec sh -i");
    expect_shown("ready> ");
    terminal_type(&terminal, "sh -c '$CAROM; true'\r");
    expect_time(0.3);
    type_and_expect("\032", "Stopped");
    type_and_expect("fg\r", "q quit");
    type_and_expect(" ", "PAUSED");
}

PTY_TEST(control_s_freezes_nothing)
{
    launch("exec $CAROM");
    expect_time(0.1);
    type_and_expect("\023 ", "PAUSED");
}
