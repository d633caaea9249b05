/* The right glyphs and colours, with no flags, in each terminal and locale. */
#include "support/pty_check.h"

static bool shows_any(const char *lead_bytes)
{
    return strstr(terminal_text(&terminal), lead_bytes) != NULL;
}

static const char *glyphs_shown(void)
{
    if (shows_any("\xE2\xA0") || shows_any("\xE2\xA3"))
        return shows_any("▄") || shows_any("▀") ? "solid" : "braille";
    return shows_any("▀") || shows_any("▄") ? "blocks" : "ascii";
}

static void launch_paused(const char *environment, const char *arguments)
{
    static char command[200];
    snprintf(command, sizeof command, "%s exec $CAROM --paused %s", environment, arguments);
    launch(command);
    expect_shown("PAUSED");
    expect_picture();
}

PTY_TEST(each_gets_what_it_can_show)
{
    static const struct {
        const char *environment, *glyphs;
        bool colour;
    } CASES[] = {
        {"", "solid", true},
        {"TERM=tmux-256color", "solid", true},
        {"TERM=screen", "solid", true},
        {"TERM=xterm-direct", "solid", true},
        {"TERM=linux", "ascii", true},
        {"TERM=vt100", "ascii", false},
        {"TERM=putty", "blocks", true},
        {"TERM=no-such-terminal", "solid", true},
        {"LANG=C", "ascii", true},
        {"LANG=xx_YY.UTF-8", "solid", true},
        {"LANG=xx_YY.ISO-8859-1", "ascii", true},
        {"LC_TIME=xx_YY", "solid", true},
        {"LANG=zh_CN.UTF-8", "braille", true},
        {"LANG=ja_JP.UTF-8 TERM=putty", "ascii", true},
        {"NO_COLOR=1", "braille", false},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        launch_paused(CASES[i].environment, "");
        if (strcmp(glyphs_shown(), CASES[i].glyphs) != 0 ||
            terminal_has_colour(&terminal) != CASES[i].colour)
            fail_msg("%s gives %s, colour %d", CASES[i].environment, glyphs_shown(),
                     terminal_has_colour(&terminal));
    }
}

PTY_TEST(flags_overrule_the_environment)
{
    launch_paused("NO_COLOR=1 LANG=C", "--color always --glyphs blocks");
    assert_string_equal(glyphs_shown(), "blocks");
    assert_true(terminal_has_colour(&terminal));
}

PTY_TEST(a_vt100_gets_nothing_but_ascii)
{
    launch_paused("TERM=vt100", "--set 'title 平抛 é' --set 'show totals axes'");
    assert_contains(terminal_text(&terminal), "???? ?");
    for (const char *byte = buffer_text(&terminal.down.bytes); *byte; byte++)
        assert_true((unsigned char)*byte < 0x80);
}

PTY_TEST(chinese_takes_its_true_width_and_frames_stay_narrow)
{
    launch_paused("LANG=zh_CN.UTF-8", "--set 'title 平抛运动!' --set 'show totals axes'");
    VTermScreenCell cell;
    vterm_screen_get_cell(terminal.screen, (VTermPos){0, 8}, &cell);
    assert_int_equal(cell.chars[0], '!');
    assert_lacks(terminal_text(&terminal), "─");
}

PTY_TEST(the_background_is_left_to_the_terminal)
{
    launch_paused("", "");
    VTermScreenCell cell;
    vterm_screen_get_cell(terminal.screen, (VTermPos){0, 0}, &cell);
    assert_true(VTERM_COLOR_IS_DEFAULT_BG(&cell.bg) && VTERM_COLOR_IS_DEFAULT_FG(&cell.fg));
}

PTY_TEST(without_a_usable_terminal_it_points_elsewhere)
{
    static const char *const COMMANDS[] = {"TERM=dumb exec $CAROM", "unset TERM; exec $CAROM"};
    for (size_t i = 0; i < COUNT_OF(COMMANDS); i++) {
        launch_with((TerminalSetup){.command = COMMANDS[i], .width = 200});
        expect_exit(1);
        assert_contains(terminal_text(&terminal), "'carom draw'");
    }
}

PTY_TEST(a_slow_link_gets_ascii_in_motion_and_everything_when_paused)
{
    launch_with((TerminalSetup){.command = "exec $CAROM", .bits_a_second = 40000});
    expect_shown("slow link");
    expect_gone("▄");
    type_and_expect(" ", "PAUSED");
    expect_shown("▄▄▄▄");
    assert_true(terminal_has_colour(&terminal));
}

PTY_TEST(a_terminal_that_never_replies_still_moves)
{
    launch_with((TerminalSetup){.command = "exec $CAROM", .is_mute = true});
    expect_time(5);
    terminal_type(&terminal, "q");
    expect_exit(0);
}

PTY_TEST(frames_are_synchronized_once_the_terminal_says_that_it_can)
{
    launch_paused("LANG=C", "");
    assert_lacks(buffer_text(&terminal.down.bytes), "\033[?2026h");
    type_and_expect("\033[?2026;2$y.", "t=0.017 s");
    assert_contains(buffer_text(&terminal.down.bytes), "\033[?2026h");
}

PTY_TEST(no_character_is_sent_as_a_repeat)
{
    launch_paused("LANG=C", "");
    for (const char *at = buffer_text(&terminal.down.bytes); (at = strstr(at, "\033[")); at++)
        assert_int_not_equal(at[2 + strspn(at + 2, "0123456789")], 'b');
}

PTY_TEST(a_terminal_with_no_mouse_is_not_asked_for_its_reports)
{
    launch("TERM=vt220 exec $CAROM drift --mouse");
    expect_shown("PAUSED");
    assert_lacks(buffer_text(&terminal.down.bytes), "\033[?100");
}
