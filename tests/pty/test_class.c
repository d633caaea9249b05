/* A teacher and a student, each with the real program in a terminal of their own. */
#include "support/pty_check.h"

#include <signal.h>
#include <unistd.h>

static Terminal teacher;
static Line folder;

static void start_teacher(void)
{
    terminal_close(&teacher);
    assert_true(terminal_open(
        &teacher, getenv("CAROM"),
        (TerminalSetup){.command = "cd $CLASS; exec $CAROM mine.scene --paused --share now"}));
    assert_true(terminal_wait_for(&teacher, "sharing"));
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
    unlink(line_of("%s/mine.scene", folder.text).text);
    unlink(line_of("%s/gas.scene", folder.text).text);
    unlink(line_of("%s/now", folder.text).text);
    return rmdir(folder.text);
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
    type_and_expect("\r", "Kept the old scene");
    expect_shown("Lessons");
    type_and_expect("/gas built\r", "300 balls");
}

#define CLASS_CASE(name) cmocka_unit_test_setup_teardown(name, open_class, close_class)

RUN_TESTS(CLASS_CASE(a_student_waits_follows_strays_and_rejoins),
          CLASS_CASE(a_student_in_a_kiosk_is_told_when_the_teacher_is_killed_and_comes_back),
          CLASS_CASE(a_folder_opens_in_the_menu_and_hides_no_lesson))
