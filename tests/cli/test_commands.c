/* The headless commands of the real program. */
#include "support/check.h"
#include "support/shell.h"

#define PAIR                                                                                       \
    "printf 'ball at=(0,0) v=(2,0) name=A\\nball at=(2,0)\\nwall (4.5,-1) (4.5,1) name=end' | "

TEST(the_three_tables)
{
    assert_string_equal(run(PAIR "carom run - --until 1"),
                        "t,ball,name,x,y,vx,vy,r,m\n1,1,A,1,0,0,0,0.5,1\n1,2,,3,0,2,0,0.5,1\n");
    assert_string_equal(run(PAIR "carom run - --until 2 --table totals"),
                        "t,kinetic,potential,lost,px,py,impacts,wall_impulse\n2,2,0,0,-2,0,2,4\n");
    assert_string_equal(run(PAIR "carom run - --until 2 --table=impacts"),
                        "t,ball,other_kind,other,other_name,x,y,nx,ny,impulse,lost\n"
                        "0.5,1,ball,2,,1.5,0,-1,0,2,0\n1.5,2,wall,1,end,4.5,0,-1,0,4,0\n");
}

/* The floor is at y = 0, and an elastic bounce loses nothing. */
TEST(the_impacts_table_writes_no_rounding_for_zero)
{
    assert_string_equal(
        run("printf 'gravity (0,-9.8)\\nwall (-9,0) (9,0)\\nball at=(0,300) r=0.01' | "
            "carom run - --until 99 --table impacts | cut -d, -f6-9,11 | uniq"),
        "x,y,nx,ny,lost\n0,0,0,1,0\n");
}

TEST(sample_times_are_tidy_and_the_end_appears_once)
{
    assert_string_equal(run("carom run drift --until 0.4 --every 0.1 | cut -d, -f1 | xargs"),
                        "t 0 0.1 0.2 0.3 0.4\n");
    assert_string_equal(
        run("carom run drift --set 'time -0.3' --until 0.05 --every 0.1 | cut -d, -f1 | xargs"),
        "t -0.3 -0.2 -0.1 0 0.05\n");
}

TEST(the_impacts_column_counts_the_impacts_table)
{
    const long rows =
        strtol(run("carom run hourglass --until 1.2 --table impacts | wc -l"), NULL, 10) - 1;
    assert_int_equal(
        strtol(run("carom run hourglass --until 1.2 --table totals | tail -1 | cut -d, -f7"), NULL,
               10),
        rows);
}

TEST(list_show_check_and_draw)
{
    assert_contains(run("carom list"), "\ncradle       Newton's cradle\n");
    assert_contains(run("carom show drift"), "title Constant velocity\n");
    assert_contains(run("carom show drift --at 2 | carom run - --until 4"), "4,1,A,16,7,");
    assert_string_equal(run("carom check gas"), "");
    assert_int_equal(run_status(), 0);
    assert_contains(run("carom draw drift --at 1.25 --size 60x12 --glyphs ascii"), "t=1.250 s");
    assert_contains(run("carom check /dev/null"), "warning: this file is empty");
    assert_contains(run("carom --help"), "--max-impacts");
}

/* The words are those of the command line, up to the one that is being typed. */
static const char *completions_of(const char *words)
{
    return run(line_of("bash -c 'carom() { \"$CAROM\" \"$@\"; }; . %s/src/completions/carom.bash; "
                       "COMP_WORDS=(carom %s); COMP_CWORD=$((${#COMP_WORDS[@]} - 1)); _carom; "
                       "echo \"${COMPREPLY[*]}\"'",
                       SOURCE_ROOT, words)
                   .text);
}

TEST(bash_completes_what_suits_the_command)
{
    assert_string_equal(completions_of("run --s"), "--solve --sweep --set\n");
    assert_string_equal(completions_of("--s"), "--share --shared-account --step --set\n");
    assert_string_equal(completions_of("run --table t"), "totals\n");
    assert_string_equal(completions_of("--glyphs = b"), "blocks braille\n");
    assert_string_equal(completions_of("--paused re"), "resonance record\n");
    assert_string_equal(completions_of("show re"), "resonance\n");
}

TEST(a_file_wins_over_a_lesson)
{
    assert_contains(
        run("d=$(mktemp -d) && cd $d && echo 'title Mine' >gas && carom show gas; rm -r $d"),
        "Mine");
}

TEST(failures_have_their_status_and_say_what_to_do)
{
    static const struct {
        const char *command, *message;
        int status;
    } CASES[] = {
        {"carom run drift", "--until", 2},
        {"carom run drift --untl 1", "did you mean --until?", 2},
        {"carom run drift --until 1 --every 0", "--every takes a number", 2},
        {"carom draw drift --size 0x5", "--size", 2},
        {"carom chek drift", "did you mean check?", 2},
        {"carom list --until 1", "does not go with", 2},
        {"carom check cradel", "did you mean the lesson 'cradle'?", 1},
        {"carom check /", "directory", 1},
        {"carom check /dev/zero", "binary", 1},
        {"yes | carom check -", "limit", 1},
        {"echo oops | carom check -", "<stdin>:1:1: ", 1},
        {"carom run drift --until -1", "starts at t=0", 1},
        {"carom run pi --until 99 --max-impacts 100", "--max-impacts", 1},
        {"carom draw pi --at 99 --max-impacts 100", "--max-impacts", 1},
        {"carom run drift --until 1 >/dev/full", "cannot write", 1},
        {"carom draw drift --focus nobody", "no ball is called 'nobody'", 1},
        {"echo 'ball at=(0,0) force=(A.normal_force/2,0) name=A' | carom check -",
         "--solve F --goal 'F = A.normal_force'", 1},
        {"carom drift", "'carom draw'", 1},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        assert_contains(run(CASES[i].command), CASES[i].message);
        assert_int_equal(run_status(), CASES[i].status);
    }
}

TEST(a_closed_pipe_ends_a_run_quietly)
{
    assert_string_equal(run("trap '' PIPE; carom run gas --until 1e9 --every 1 | head -n 1"),
                        "t,ball,name,x,y,vx,vy,r,m\n");
}

TEST(a_file_name_never_reaches_the_terminal_as_a_sequence)
{
    assert_lacks(run("carom check \"$(printf 'a\\033[2J')\""), "\033");
    assert_lacks(run("carom \"--$(printf '\\033[2J')\""), "\033");
}

/* A slope of 3 in 5 that is 30 m long, so the acceleration is 6 until its end, at t = sqrt(10). */
#define TRACK                                                                                      \
    "printf 'let g = 10\\ngravity (0,-g)\\nwall (0,0) (24,-18) name=track\\n"                      \
    "ball on=track s=0 r=0 name=A' | carom run - --digits 4 "

TEST(a_measure_that_jumps_where_the_run_stops_gets_a_warning)
{
    const char *said = run(TRACK "--when A.distance=30 --measure A.acceleration --measure A.speed");
    assert_contains(said, "A.acceleration jumps from 6 to 10");
    assert_contains(said, "before()");
    assert_contains(said, "3.162,10,18.97\n");
    assert_lacks(said, "A.speed jumps");
    assert_contains(run(TRACK "--when A.distance=30 --measure A.ax --sweep g=5..10"),
                    "A.ax jumps from 2.4 to 0");
    assert_contains(run("printf 'gravity (0,-10)\\nwall (0,0) (9,0) friction=0.2 name=W\\n"
                        "ball on=W s=1 speed=2 name=A' | carom run - --when A.vx=0 --measure A.ax"),
                    "A.ax jumps from -2 to 0");
}

TEST(a_jump_that_was_asked_for_gets_no_warning)
{
    static const char *const COMMANDS[] = {
        TRACK "--when A.distance=29 --measure A.acceleration",
        TRACK "--when A.distance=30 --measure 'A.ax - before(A.ax)'",
        TRACK "--when 'A.acceleration>7' --measure A.acceleration",
        TRACK "--when t=1 --measure A.m --set 'at 1 change A m=2'",
        TRACK "--when A.vy=0 --measure A.vx --set 'corners smooth' --set 'wall (24,-18) (30,-18)'",
        PAIR "carom run - --when impacts=1 --measure A.vx"};
    for (size_t i = 0; i < COUNT_OF(COMMANDS); i++) {
        assert_lacks(run(COMMANDS[i]), "warning");
        assert_int_equal(run_status(), 0);
    }
}

TEST(a_point_is_measured_in_two_columns)
{
    assert_string_equal(run(TRACK "--until 1 --measure A.velocity --measure 'integral(A.force)'"),
                        "t,A.velocity.x,A.velocity.y,integral(A.force).x,integral(A.force).y\n"
                        "1,4.8,-3.6,4.8,-3.6\n");
    assert_string_equal(
        run(TRACK "--until 1 --solve g --goal A.speed=3 --measure 'A.position*2 in cm'"),
        "g,t,(A.position*2).x in cm,(A.position*2).y in cm\n5,1,240,-180\n");
    assert_contains(run(TRACK "--until 1 --measure 'A.position-(1,2)'"), "\n1,1.4,-3.8\n");
}

TEST(draw_gives_the_forces_on_the_selected_ball)
{
    const char *drawn = run("printf 'gravity (0,-10)\\nball at=(0,0) m=2\\nball at=(2,0) m=7' | "
                            "carom draw - --panel forces --focus ball2");
    assert_contains(drawn, "70");
    assert_lacks(drawn, "20");
}

TEST(measures_conditions_and_digits)
{
    assert_string_equal(
        run(PAIR "carom run - --when 'ball2.x = 3.5' --every 1 --digits 3 --set 'at 1.1 remove A' "
                 "--measure A.x --measure ' -ball2.x/3' --measure 'abs(1,5)'"),
        "t,A.x,(-ball2.x/3),\"abs(1,5)\"\n0,0,-0.667,1.5\n1,1,-1,1.5\n1.25,,-1.17,1.5\n");
    assert_contains(run(PAIR "carom show - --when 'A.vx = 0'"), "time 0.5\n");
    assert_contains(run(PAIR "carom draw - --when 'impacts = 2'"), "t=1.500 s");
    assert_contains(run(PAIR "carom run - --when 'impacts = 2' --until 1"),
                    "does not come true by t=1");
    assert_int_equal(run_status(), 1);
    assert_contains(run(PAIR "carom run - --until 1 --measure B.x"),
                    "--measure:1:1: nothing is named 'B'");
    assert_contains(run(PAIR "carom check - --set 'at 1 peg at=(3,0)'"),
                    "--set:1:6: it would overlap ball2");
    assert_int_equal(run_status(), 1);
    assert_contains(run(PAIR "carom draw - --at 1 --set 'at 1 peg at=(3,0)'"),
                    "would overlap ball2");
}

#define IN_SCRATCH(commands) "d=$(mktemp -d) && cd $d && { " commands "; }; cd /; rm -r $d"

TEST(a_figure_has_true_shapes_and_keeps_text_as_text)
{
    const char *figure =
        run(IN_SCRATCH("carom draw throw --at 1 --set 'title <b>&' --output a.svg && cat a.svg"));
    assert_contains(figure, "<circle");
    assert_contains(figure, "&#60;b&#62;&#38;");
    assert_lacks(figure, "PAUSED");
    assert_lacks(figure, "PgDn");
    assert_lacks(figure, "<animate");
}

#define WORKSHEET(lesson) "carom draw " lesson " --output a.html && "

TEST(a_worksheet_keeps_its_answers_for_the_key)
{
    const char *sheet = run(IN_SCRATCH(WORKSHEET("ramp") "sed \"/id='key'/,\\$d\" a.html"));
    assert_contains(sheet, "Question 2");
    assert_contains(sheet, "b) With exactly 10 N");
    assert_contains(sheet, "__ m/s²");
    assert_contains(sheet, "<svg");
    assert_lacks(sheet, "4 m/s²"); /* g (sin θ - μ cos θ) */
    assert_lacks(sheet, "class='answer'");
    assert_lacks(sheet, "Your turn");
    const char *key =
        run(IN_SCRATCH(WORKSHEET("ramp --set 'let mu = 0.5'") "sed \"1,/id='key'/d\" a.html"));
    assert_contains(key, "a) With less than 10 N");
    assert_contains(key, "The answer is 2 m/s².");
    assert_contains(key, "0.5 × 8 = 4 N");
}

TEST(a_worksheet_keeps_text_as_text_and_its_figures_apart)
{
    const char *page =
        run(IN_SCRATCH("printf 'title <i>\\nball at=(0,0) label=\"<i>\"\\nstep <i>&\\nright <i>\\n"
                       "step <i>\\nwhy <i>' | " WORKSHEET("-") "cat a.html"));
    assert_contains(page, "<p>&#60;i&#62;&#38;</p>");
    assert_lacks(page, "<i>");
    assert_string_equal(
        run(IN_SCRATCH(WORKSHEET("throw") "grep -o \"id='[^']*\" a.html | sort | uniq -d")), "");
    assert_contains(run("echo 'ball at=(0,0)' | carom draw - --output a.html"), "has none");
    assert_contains(run("carom draw ramp --step 2 --output a.html"), "the whole lesson");
}

TEST(a_recording_is_small_and_has_a_marker_for_each_step)
{
    assert_at_most(
        strtod(run(IN_SCRATCH("carom record gas --until 10 --output a.svg && wc -c <a.svg")), NULL),
        1e6);
    assert_string_equal(
        run(IN_SCRATCH("carom record whirl --output a.cast && grep -c '\"m\", \"Step' a.cast")),
        "5\n");
    assert_contains(run("echo 'ball at=(0,0)' | carom record - --output a.svg"), "no steps");
    assert_contains(run("carom record throw --output a.gif"), ".svg or .cast");
}

TEST(a_failed_recording_leaves_the_old_file)
{
    assert_contains(
        run(IN_SCRATCH(
            "echo old >a.svg; (ulimit -f 1; carom record throw --output a.svg); cat a.svg; ls")),
        "\nold\na.svg\n");
}

TEST(saving_keeps_a_dangling_link)
{
    assert_string_equal(
        run(IN_SCRATCH(
            "ln -s b.svg a.svg; carom draw drift --output a.svg; readlink a.svg; head -c 4 b.svg")),
        "b.svg\n<svg");
}

TEST(sharing_never_replaces_a_file_of_another_kind)
{
    assert_contains(run(IN_SCRATCH("echo mine >a; carom --share a; cat a")),
                    "choose another name\nmine\n");
}

TEST(slips_get_a_suggestion)
{
    assert_contains(run("echo 'shwo axes' | carom check -"), "did you mean 'show'?");
    assert_contains(run("carom check throw --set 'let acros=3'"), "did you mean 'across'?");
    assert_contains(run("carom check throw --set across=3"), "let across = 1");
}

TEST(a_folder_is_checked_whole)
{
    const char *said = run(IN_SCRATCH(
        "mkdir f; echo bal >f/a.scene; echo wal >f/b.scene; carom check f; echo status $?"));
    assert_contains(said, "f/a.scene:1:1");
    assert_contains(said, "f/b.scene:1:1");
    assert_contains(said, "status 1");
}

TEST(a_recording_dismisses_what_waits_for_a_key)
{
    assert_string_equal(run(IN_SCRATCH("printf 'step Look\\ndo help\\ndo go-to\\n' | carom record "
                                       "- --output a.cast; echo $?")),
                        "0\n");
}

TEST(an_asciicast_keeps_its_last_picture_and_its_own_size)
{
    const char *cast = run(IN_SCRATCH(
        "LINES=9 carom record drift --until 0.2 --size 120x40 --output a.cast && cat a.cast"));
    assert_contains(cast, "\"height\": 40");
    assert_lacks(cast, "[?1049l");
    assert_lacks(cast, "[1;24r");
    assert_lacks(cast, "[1;9r");
}

TEST(a_letter_keeps_all_its_combining_marks)
{
    assert_contains(run("carom draw drift --set 'title ที่นี่'"), "ที่นี่");
}

TEST(the_blocks_are_those_that_a_poor_font_has)
{
    assert_string_equal(run("for lesson in gas ramp deflection playground; do "
                            "carom draw $lesson --step 2 --glyphs blocks; done | "
                            "LC_ALL=C.UTF-8 grep -c '[┊▁▂▃▅▆▇▶◀◢◣◤◥]'"),
                        "0\n");
}
