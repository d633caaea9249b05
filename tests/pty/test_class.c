/* A teacher and a student, each with the real program in a terminal of their own. */
#include "support/pty_check.h"
#include "support/shell.h"

#include <signal.h>
#include <unistd.h>

static Terminal teacher, neighbour;
static Line folder;

static void start_in(Terminal *own, const char *command, const char *outcome)
{
    terminal_close(own);
    assert_true(terminal_open(own, getenv("CAROM"), (TerminalSetup){.command = command}));
    assert_true(terminal_wait_for(own, outcome));
}

static void start_teacher(void)
{
    start_in(&teacher, "cd $CLASS; chmod 755 .; exec $CAROM mine.scene --paused --share now",
             "sharing");
}

/* The teacher's terminal has to be read too, or the program would wait for it. */
static void teach(const char *keys, const char *outcome)
{
    terminal_type(&teacher, keys);
    assert_true(terminal_wait_for(&teacher, outcome));
}

static int open_class(void **state)
{
    folder = (Line){"/tmp/carom-class-XXXXXX"};
    if (!mkdtemp(folder.text) || setenv("CLASS", folder.text, 1) != 0)
        return -1;
    FILE *file = fopen(line_of("%s/mine.scene", folder.text).text, "w");
    if (!file)
        return -1;
    fputs("title My own\nball at=(0,0) v=(1,0)\n", file);
    return fclose(file);
}

static int close_class(void **state)
{
    terminal_close(&teacher);
    terminal_close(&terminal);
    terminal_close(&neighbour);
    run("rm -r \"$CLASS\"");
    return run_status();
}

TEST(a_student_waits_follows_strays_and_rejoins)
{
    launch_with(
        (TerminalSetup){.command = "exec $CAROM watch $CLASS/now", .width = 60, .height = 16});
    expect_shown("Waiting for the teacher");
    start_teacher();
    expect_shown("My own");
    teach("t2\r", "t=2.000 s");
    expect_shown("t=2.000 s");
    type_and_expect(".", "t=2.017 s");
    type_and_expect("O", "no file to open");
    teach("t5\r", "t=5.000 s");
    expect_shown("ON YOUR OWN");
    type_and_expect("L", "t=5.000 s");
    terminal_type(&terminal, "q");
    expect_exit(0);
    assert_true(terminal_is_sane(&terminal));
}

TEST(a_student_in_a_kiosk_is_told_when_the_teacher_is_killed_and_comes_back)
{
    start_teacher();
    launch("exec $CAROM watch --kiosk $CLASS/now");
    expect_shown("My own");
    kill(teacher.child, SIGKILL);
    expect_shown("has stopped");
    start_teacher();
    expect_shown("is back");
}

TEST(a_folder_opens_in_the_menu_and_hides_no_lesson)
{
    launch("echo bal >$CLASS/gas.scene; exec $CAROM $CLASS");
    expect_shown("My own");
    type_and_expect("\r", "The old scene was kept");
    expect_shown("Lessons");
    type_and_expect("/gas built\r", "300 balls");
}

static void start_voting(const char *flags)
{
    static const char WATCH[] = "cd $CLASS; exec $CAROM watch --kiosk now --answers in";
    run("cd $CLASS; chmod 755 .; mkdir in; printf 'step Which?\\nchoice Up\\nright Down\\nstep "
        "So.\\n"
        "step How far?\\nguess 4\\nstep Thus.\\n' >>mine.scene");
    start_in(&teacher,
             line_of("cd $CLASS; exec $CAROM mine.scene --share now --answers in %s", flags).text,
             "0 answered");
    start_in(&terminal, WATCH, "b) Down");
    start_in(&neighbour, WATCH, "b) Down");
}

TEST(two_students_answer_twice_and_each_gets_their_own_verdict)
{
    start_voting("--shared-account");
    terminal_type(&neighbour, "a");
    type_and_expect("a", ">a) Up");
    assert_true(terminal_wait_for(&neighbour, ">a) Up"));
    teach("", "2 answered");
    teach("@", "0 answered in round 2");
    expect_shown("asks again");
    type_and_expect("b", ">b) Down");
    teach("", "1 answered in round 2");
    teach("!", "Round 1: 2");
    expect_shown("Round 2: 1");
    teach("]", "The answer is b");
    expect_shown("You chose b, which is right");
    assert_true(terminal_wait_for(&neighbour, "You chose a, but the answer is b"));
    teach("]", "How far?");
    expect_shown("How far?");
    type_and_expect("8\r", "Your guess is 8");
    teach("", "1 answered");
    teach("]", "The answer is 4");
    expect_shown("too high");
    teach("$\r", "Saved as");
    assert_string_equal(run("cut -d, -f2,4- $CLASS/answers.csv"),
                        "step,round,answer,right,count\n1,1,\"a) Up\",no,2\n1,1,\"b) Down\",yes,0\n"
                        "1,2,\"a) Up\",no,0\n1,2,\"b) Down\",yes,1\n3,1,8,no,1\n");
}

TEST(a_folder_full_of_rubbish_and_copies_adds_no_vote)
{
    start_voting("");
    type_and_expect("a", ">a) Up");
    teach("", "1 answered");
    run("cd $CLASS/in; vote=$(grep -l carom answer-*); mkfifo pipe; ln -s /dev/zero zero; mkdir "
        "folder;"
        "ln -s $vote soft; ln $vote hard; cp $vote copy; truncate -s 1G huge;"
        "head -c 80 /dev/urandom >garbled; seq 10000 | xargs touch");
    terminal_type(&neighbour, "b");
    assert_true(terminal_wait_for(&neighbour, ">b) Down"));
    teach("!", "b)   1");
    assert_contains(terminal_text(&teacher), "a)   0");
}

TEST(the_teacher_is_warned_of_a_private_file_and_of_another_teacher)
{
    start_in(&teacher, "cd $CLASS; chmod 755 .; umask 077; exec $CAROM mine.scene --share now",
             "no other account can read");
    start_in(&neighbour, "cd $CLASS; exec $CAROM mine.scene --paused --share now",
             "another teacher");
}

#define CLASS_CASE(name) cmocka_unit_test_setup_teardown(name, open_class, close_class)

TEST(sharing_keeps_the_file_s_acl)
{
    run("cd $CLASS; touch now; setfacl -m u:4321:r now");
    if (run_status() != 0)
        skip(); /* this file system has none */
    start_teacher();
    teach("t2\r", "t=2.000 s");
    assert_contains(run("head -c 5 $CLASS/now; getfacl -n $CLASS/now"), "user:4321:r--");
}

RUN_TESTS(CLASS_CASE(a_student_waits_follows_strays_and_rejoins),
          CLASS_CASE(a_student_in_a_kiosk_is_told_when_the_teacher_is_killed_and_comes_back),
          CLASS_CASE(a_folder_opens_in_the_menu_and_hides_no_lesson),
          CLASS_CASE(two_students_answer_twice_and_each_gets_their_own_verdict),
          CLASS_CASE(a_folder_full_of_rubbish_and_copies_adds_no_vote),
          CLASS_CASE(the_teacher_is_warned_of_a_private_file_and_of_another_teacher),
          CLASS_CASE(sharing_keeps_the_file_s_acl))
