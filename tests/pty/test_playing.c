/* A teacher at the keyboard of the real program. */
#include "support/pty_check.h"

PTY_TEST(it_plays_pauses_steps_and_quits)
{
    launch("exec $CAROM");
    expect_shown("q quit");
    expect_time(0.1);
    type_and_expect(" ", "PAUSED");
    type_and_expect("r", "t=0.000 s");
    type_and_expect("...", "t=0.050 s");
    type_and_expect(",", "t=0.033 s");
    type_and_expect("++", "speed x5");
    type_and_expect("---", "speed x1/2");
    type_and_expect("?", "add a ball");
    terminal_type(&terminal, "xq");
    expect_exit(0);
    assert_true(terminal_is_sane(&terminal));
    assert_lacks(terminal_text(&terminal), "PAUSED");
}

PTY_TEST(while_paused_it_sends_nothing)
{
    launch("exec $CAROM --paused");
    expect_shown("q quit");
    expect_picture();
    const size_t sent = terminal.down.bytes.length;
    terminal_run(&terminal, 0.5);
    assert_int_equal(terminal.down.bytes.length, sent);
}

PTY_TEST(a_lesson_from_the_menu_with_its_impact_card)
{
    launch("exec $CAROM --glyphs ascii");
    type_and_expect("l", "Braking distance");
    type_and_expect("h\r", "A head-on impact");
    type_and_expect("hn", "impulse ? N s");
    type_and_expect("h", "impulse 6 N s");
    type_and_expect("n", "no further impact");
    type_and_expect("t9\r", "t=9.000 s");
    type_and_expect(":previous-impact\r", "Impact at 2 s: A and B");
}

PTY_TEST(overlays_panels_and_the_view)
{
    static const char *const STEPS[][2] = {
        {"v", "show velocity"},
        {"m", "show momentum"},
        {"a", "show acceleration"},
        {"w", "leave trails"},
        {"s", "mark is left every 0.25 s"},
        {"c", "centre of mass"},
        {"x", "x (m)"},
        {"o", "The projection P"},
        {"i", "E is the exact motion"},
        {"d", "dt 0.00833 s"},
        {"1", "size of a"},
        {"2", "their sum"},
        {"3", "tip to tail"},
        {"4", "Kinetic energy"},
        {"p", "Potential energy"},
        {"5", "Maxwell"},
        {"6", "ideal gas"},
        {"\tzzf", "following ball 1"},
        {"gg", "Drawing in ASCII"},
    };
    launch("exec $CAROM --paused");
    for (size_t i = 0; i < COUNT_OF(STEPS); i++)
        type_and_expect(STEPS[i][0], STEPS[i][1]);
    terminal_type(&terminal, "\033[C");
    expect_gone("following");
}

PTY_TEST(an_edit_is_saved_and_opens_again)
{
    launch("d=$(mktemp -d); cd $d; HOME=$d $CAROM head-on --paused; $CAROM run mine --until 0; ls; "
           "rm -r $d");
    type_and_expect("\tM42\r", "edited");
    type_and_expect("q", "unsaved edits");
    type_and_expect("nSnowhere/x\r", "was not saved: No such file or directory");
    type_and_expect("~/mine\r", "was saved as ~/mine");
    type_and_expect("Smine\r", "Overwrite mine?");
    type_and_expect("yq", "0,1,A,-6,0,3,0,0.8,42");
    expect_exit(0);
    assert_lacks(terminal_text(&terminal), "mine.");
}

PTY_TEST(a_save_that_runs_out_of_room_leaves_the_old_file)
{
    launch("d=$(mktemp -d); cd $d; echo precious >old; (ulimit -f 1; $CAROM gas --paused); cat "
           "old*; rm -r $d");
    type_and_expect("Sold\ry", "was not saved: File too large");
    type_and_expect("\025\rq", "precious");
    expect_exit(0);
    assert_lacks(terminal_text(&terminal), "format");
}

PTY_TEST(the_mouse_selects_a_ball)
{
    launch("exec $CAROM head-on --paused --mouse");
    expect_shown("PAUSED");
    type_and_expect("\033[<0;58;13M\033[<0;58;13m", "[B]");
    terminal_type(&terminal, "q");
    expect_exit(0);
    assert_contains(buffer_text(&terminal.down.bytes), "\033[?1002l");
}

PTY_TEST(it_refits_on_a_resize_and_survives_one_cell)
{
    launch("exec $CAROM --glyphs ascii");
    expect_shown("q quit");
    terminal_resize(&terminal, 1, 1);
    terminal_run(&terminal, 0.2);
    terminal_resize(&terminal, 140, 45);
    type_and_expect(" ", "PAUSED");
    type_and_expect("r", "-------------------------------------------------------------------------"
                         "-----------------");
}

PTY_TEST(a_scene_on_standard_input_leaves_the_keys_working)
{
    launch("echo 'title Piped' | $CAROM -");
    expect_shown("Piped");
    terminal_type(&terminal, "q");
    expect_exit(0);
}

PTY_TEST(a_long_run_shows_progress)
{
    launch("exec $CAROM run gas --until 1e9 --max-impacts 1e15 >/dev/null");
    expect_shown(" impacts");
}

PTY_TEST(a_paste_is_text_and_one_edit)
{
    launch("echo 'ball at=(0,0)' | exec $CAROM - --paused");
    expect_shown("1 ball");
    type_and_expect("\033[200~qqq\033[201~", "press : first");
    type_and_expect(":\033[200~ball at=(3,5)\rball at=(5,5)\rball at=(7,5)\r\033[201~\r",
                    "4 balls");
    type_and_expect("u", "1 ball");
    type_and_expect(":\033[200~ball at=(3,5)\rball at=(3,5)\033[201~\r",
                    "pasted, because of line 2");
    expect_shown("1 ball");
}
