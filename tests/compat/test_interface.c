/* Each release's commands, flags, table headings and keys, as a script or a teacher uses them. */
#include "support/pty_check.h"
#include "support/shell.h"

#define SCENE "echo 'ball at=(0,0) v=(2,0) name=A' | "

TEST(commands_flags_and_headings)
{
    static const struct {
        const char *command, *output;
        int status;
    } CASES[] = {
        {"carom list", "\ncradle ", 0},
        {SCENE "carom show -", "ball at=(0,0) v=(2,0) name=A\n", 0},
        {SCENE "carom show - --at 2", "format 4\ntime 2\nball at=(4, 0) v=(2, 0) name=A\n", 0},
        {SCENE "carom show - --set 'dt 1' --max-impacts 5", "dt 1\n", 0},
        {SCENE "carom check - --set 'dt 1'", "", 0},
        {"echo oops | carom check -", "<stdin>:1:1: ", 1},
        {SCENE "carom run - --until 1", "t,ball,name,x,y,vx,vy,r,m\n1,1,A,2,0,2,0,0.5,1\n", 0},
        {SCENE "carom --until=1/2 --table states run -", "\n0.5,1,A,1,0,", 0},
        {SCENE "POSIXLY_CORRECT=1 carom run - --until 1 --every 0,5", "\n0.5,1,A,1,0,", 0},
        {SCENE "carom run --until -1 --set 'time -2' -- -", "\n-1,1,A,2,0,", 0},
        {SCENE "carom run - --until 1 --table totals",
         "t,kinetic,potential,lost,px,py,impacts,wall_impulse\n1,2,0,0,2,0,0,0\n", 0},
        {SCENE "carom run - --until 1 --table=impacts --set 'peg at=(2,0) name=P'",
         "t,ball,other_kind,other,other_name,x,y,nx,ny,impulse,lost\n0.5,1,peg,1,P,1.5,0,-1,0,4,"
         "0\n",
         0},
        {"echo 'ball at=(0,0) name=小球' | LC_ALL=C carom run - --until 0", ",1,小球,0,", 0},
        {"carom run pi --until 99 --max-impacts 100", "--max-impacts", 1},
        {"carom draw drift --at 1.25 --size 60x12 --glyphs ascii", "t=1.250 s", 0},
        {"for g in auto blocks braille; do carom draw drift --glyphs $g || exit; done", "t=0", 0},
        {"carom --help", "--until", 0},
        {"carom -h", "--until", 0},
        {"carom --version", "carom ", 0},
        {"carom run drift", "--until", 2},
        {"carom --no-such-flag", "--no-such-flag", 2},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        assert_contains(run(CASES[i].command), CASES[i].output);
        assert_int_equal(run_status(), CASES[i].status);
    }
}

TEST(flags_of_2_0_and_their_abbreviations)
{
    static const char *const CASES[][2] = {
        {SCENE "carom run - --when 'A.x = 3' --measure A.speed --measure 'A.x / 7' --digits 3",
         "t,A.speed,A.x / 7\n1.5,2,0.429\n"},
        {SCENE "carom run - --w 'A.x = 3' --me A.x/7 --di 2 --ma 9", "t,A.x/7\n1.5,0.43\n"},
        {SCENE "carom run - --u 1 --e 1 --t totals --se 'dt 1'", "\n0,2,0,0,2,0,0,0\n1,2,"},
        {SCENE "carom show - --when 'A.x = 3'", "time 1.5\n"},
        {SCENE "carom show - --at 2", "time 2\n"},
        {"carom draw drift --at 1.25 --si 60x12 --gl ascii", "t=1.250 s"},
        {"carom draw drift --glyphs solid", "t=0"},
        {"cd $(mktemp -d) && carom draw drift --output a.svg && carom draw drift --o b.svg && "
         "cat a.svg b.svg; rm -r $PWD",
         "<svg "},
        {"cd $(mktemp -d) && carom record drift --until 0.2 --output a.cast && cat a.cast; "
         "rm -r $PWD",
         "\"version\""},
        {"carom --he", "--measure"},
        {"carom --v", "carom "},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        assert_contains(run(CASES[i][0]), CASES[i][1]);
        assert_int_equal(run_status(), 0);
    }
}

PTY_TEST(abbreviated_flags_for_playing)
{
    launch("exec $CAROM playground --pau --gl ascii --col never --fp 20 --b 5000 --mo --k --hi 8");
    expect_shown("PAUSED");
    terminal_type(&terminal, "q");
    expect_exit(0);
}

PTY_TEST(flags_for_playing)
{
    launch("exec $CAROM drift --paused --glyphs ascii --color never --colour=always --color auto "
           "--fps 20 --bandwidth 5000 --mouse --kiosk --history 8 --set 'title Mine'");
    expect_shown("Mine");
    expect_shown("PAUSED");
    terminal_type(&terminal, "q");
    expect_exit(0);
}

/* Each row is keys, what they bring to the screen, and what they take from it. */
PTY_TEST(keys)
{
    static const char *const STEPS[][3] = {
        {"..", "t=0.033 s"},
        {",", "t=0.017 s"},
        {"+=", "speed x5"},
        {"-", "speed x2"},
        {"-n", "Impact at 2 s"},
        {"h", "impulse ? N s"},
        {"ht3\r", "t=3.000 s"},
        {"Nb", "Impact at 2 s"}, /* with the question in view, b would answer it */
        {"Nr", "t=0.000 s"},
        {" ", NULL, "PAUSED"},
        {" r", "t=0.000 s"},
        {"N", NULL, "A (1 kg) meets B"},
        {"vv", "velocity"},
        {"m", "momentum"},
        {"a", "acceleration"},
        {"w", "trails"},
        {"s", "strobe"},
        {"cc", "centre of mass"},
        {"x", "x (m)"},
        {"o", "no wall to test"},
        {"e", "exact"},
        {"1", "m/s^2"},
        {"12", "Totals"},
        {"23", "tip to tail"},
        {"34", "Kinetic energy"},
        {"p", "Potential energy"},
        {"45", "Maxwell"},
        {"56", "Pressure"},
        {"6\t", "[A]"},
        {"\033[Z", "[B]"},
        {"#A\r", "[A]"},
        {"f", "following"},
        {"\033OC", NULL, "following"},
        {"f", "following"},
        {"0", NULL, "following"},
        {"zzzzzz\t", NULL, "[A]"},
        {"ZZZZZZZZ", "[B]"},
        {"\t0g", "Drawing in"},
        {"\r", "move the ball"},
        {"\r1P-5,1\r", "(-5, 1) m"},
        {"V2,3\r", "(2, 3) m/s"},
        {"M7\r", "7 kg"},
        {"R0.25\r", "0.25 m"},
        {"G0,-4\r", "(0, -4) m/s^2"},
        {"u", "(0, 0) m/s^2"},
        {"B0.5\rB", "0.5"},
        {"\025\rF0.75\rF", "0.75"},
        {"\025\rA0,9\r", "3 balls"},
        {"X", "2 balls"},
        {"W(0,5) (9,5)\rE1\rE", "no walls"},
        {":title Changed\r", "Changed"},
        {"\t", "[A]"},
        {"\033", NULL, "[A]"},
        {"i", "euler"},
        {"d", "0.00833"},
        {"DD", "0.0333"},
        {"S", "Save"},
        {"\025\rOy", "A head-on impact"},
        {"l", "cradle"},
        {"\033", NULL, "cradle"},
        {"?", "zoom"},
    };
    launch_with(
        (TerminalSetup){.command = "exec $CAROM head-on --paused", .width = 120, .height = 40});
    expect_shown("A (1 kg) meets B");
    for (size_t i = 0; i < COUNT_OF(STEPS); i++) {
        terminal_type(&terminal, STEPS[i][0]);
        if (!(STEPS[i][1] ? terminal_wait_for(&terminal, STEPS[i][1])
                          : terminal_wait_for_no(&terminal, STEPS[i][2])))
            fail_msg("the keys of step %zu have changed", i + 1);
    }
    terminal_type(&terminal, "xq");
    expect_exit(0);
}
