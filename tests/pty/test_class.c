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

#define CLASS_TEST(name) TEST_BETWEEN(name, open_class, close_class)

CLASS_TEST(a_student_waits_follows_strays_and_rejoins)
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

CLASS_TEST(a_student_in_a_kiosk_is_told_when_the_teacher_is_killed_and_comes_back)
{
    start_teacher();
    launch("exec $CAROM watch --kiosk $CLASS/now");
    expect_shown("My own");
    kill(teacher.child, SIGKILL);
    expect_shown("has stopped");
    start_teacher();
    expect_shown("is back");
}

CLASS_TEST(a_folder_opens_in_the_menu_and_hides_no_lesson)
{
    launch("echo bal >$CLASS/gas.scene; exec $CAROM $CLASS");
    expect_shown("My own");
    type_and_expect("\r", "The old scene was kept");
    expect_shown("Lessons");
    type_and_expect("/gas built\r", "300 balls");
}

#define TEACH "XDG_STATE_HOME=$CLASS/state exec $CAROM mine.scene --share now --answers in"
#define COUNTED "Your answer is counted"

static const char WATCH[] = "cd $CLASS; exec $CAROM watch --kiosk now --answers in";

static void add_questions(void)
{
    run("cd $CLASS || exit; chmod 755 .; mkdir in; printf 'step Which?\\nchoice Up\\nright Down\\n"
        "step So.\\n# Four.\\nstep How far?\\nguess 2 + 2\\nstep Thus.\\n' >>mine.scene");
}

static void start_asking(const char *flags, const char *outcome)
{
    start_in(&teacher, line_of("cd $CLASS; " TEACH " %s", flags).text, outcome);
}

static void start_voting(const char *flags)
{
    add_questions();
    start_asking(flags, "0 answered");
    start_in(&terminal, WATCH, "b) Down");
    start_in(&neighbour, WATCH, "b) Down");
}

static void leave(Terminal *own, const char *keys)
{
    terminal_type(own, keys);
    assert_true(terminal_wait_for_end(own));
}

CLASS_TEST(two_students_answer_twice_and_each_gets_their_own_verdict)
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
    teach("$\r", "was saved as");
    assert_string_equal(run("cut -d, -f2,4-7 $CLASS/answers.csv"),
                        "step,round,answer,right,count\n1,1,\"a) Up\",no,2\n1,1,\"b) Down\",yes,0\n"
                        "1,2,\"a) Up\",no,0\n1,2,\"b) Down\",yes,1\n3,1,8,no,1\n");
}

CLASS_TEST(a_folder_full_of_rubbish_and_copies_adds_no_vote)
{
    start_voting("");
    type_and_expect("a", COUNTED);
    kill(teacher.child, SIGSTOP);
    type_and_expect("a", "does not have your answer");
    run("cd $CLASS/in || exit; vote=$(ls answer-*); mkfifo answer-pipe; ln -s /dev/zero "
        "answer-zero;"
        "mkdir answer-folder; ln -s $vote answer-soft; ln $vote answer-hard; cp $vote answer-copy;"
        "truncate -s 1G answer-huge; head -c 80 /dev/urandom >answer-garbled;"
        "seq -f answer-%g 10000 | xargs touch");
    kill(teacher.child, SIGCONT);
    terminal_type(&neighbour, "b");
    assert_true(terminal_wait_for(&neighbour, ">b) Down"));
    teach("!", "b)   1");
    assert_contains(terminal_text(&teacher), "a)   0");
}

/* Runs a copy of the program, which any account can reach. */
static Line as_account(int user, int group, const char *arguments)
{
    return line_of("cd $CLASS; umask 027; exec setpriv --reuid %d --regid %d --clear-groups "
                   "./carom %s",
                   user, group, arguments);
}

CLASS_TEST(other_accounts_can_watch_and_answer_whatever_the_folders_and_the_umask)
{
    static const char *const MODES[] = {"3733", "1733", "1777"};
    run("setpriv --reuid 4321 true");
    if (run_status() != 0)
        skip(); /* only root can be several accounts */
    add_questions();
    run("cd $CLASS || exit; cp $CAROM carom; chmod a+rx carom mine.scene; chown 4321:4400 .; chmod "
        "750 .;"
        "chown 4321:4321 in");
    for (size_t i = 0; i < COUNT_OF(MODES); i++) {
        run(line_of("cd $CLASS || exit; rm -f now; chmod 0%s in", MODES[i]).text);
        start_in(&teacher, as_account(4321, 4321, "mine.scene --share now --answers in").text,
                 "0 answered");
        start_in(&terminal, as_account(4322, 4400, "watch now --answers in").text, "b) Down");
        start_in(&neighbour, as_account(4323, 4400, "watch now --answers in").text, "b) Down");
        terminal_type(&neighbour, "b");
        assert_true(terminal_wait_for(&neighbour, COUNTED));
        type_and_expect("a", COUNTED);
        teach("", "2 answered");
        terminal_close(&teacher);
    }
}

CLASS_TEST(students_who_share_an_account_and_leave_in_turn_all_count)
{
    start_voting("--shared-account");
    for (int i = 0; i < 8; i++) {
        start_in(&terminal, WATCH, "b) Down");
        leave(&terminal, "aq");
    }
    teach("", "8 answered");
}

CLASS_TEST(a_ballot_counts_however_old_it_looks_and_is_sent_again_if_it_is_removed)
{
    start_voting("--shared-account");
    kill(teacher.child, SIGSTOP);
    leave(&neighbour, "bq");
    run("cd $CLASS || exit; touch -t 200001010000 in/answer-*; mv in/answer-* .");
    type_and_expect("a", "does not have your answer");
    run("cd $CLASS || exit; rm -r in; mkdir in; mv answer-* in");
    kill(teacher.child, SIGCONT);
    expect_shown(COUNTED);
    teach("", "2 answered");
}

CLASS_TEST(a_student_who_has_voted_is_told_that_the_teacher_has_quit)
{
    start_voting("");
    type_and_expect("a", COUNTED);
    teach("q", "unsaved answers");
    leave(&teacher, "y");
    expect_shown("The teacher has quit");
    assert_string_equal(run("ls $CLASS/state/carom"), "");
}

CLASS_TEST(a_teacher_who_is_cut_off_gets_the_step_and_the_votes_back)
{
    start_voting("--shared-account");
    type_and_expect("b", COUNTED);
    teach("]", "The answer is b");
    teach("]", "How far?");
    expect_shown("How far?");
    type_and_expect("4\r", COUNTED);
    assert_true(terminal_wait_for(&neighbour, "How far?"));
    kill(teacher.child, SIGHUP);
    assert_true(terminal_wait_for_end(&teacher));
    terminal_type(&neighbour, "5\r");
    assert_true(terminal_wait_for(&neighbour, "has stopped, and does not have your answer"));
    expect_shown("has stopped");
    start_asking("--shared-account", "Go on where it was?");
    teach("y", "2 answered");
    assert_true(terminal_wait_for(&neighbour, COUNTED));
    teach("]", "The answer is 4");
    expect_shown("You got 2 of your 2");
    teach("$\r", "was saved as");
    assert_string_equal(run("cut -d, -f2,5-7 $CLASS/answers.csv | tail -n +3"),
                        "1,\"b) Down\",yes,1\n3,4,yes,1\n3,5,no,1\n");
}

CLASS_TEST(a_session_that_outlives_its_link_gives_way_to_the_next)
{
    start_voting("");
    type_and_expect("a", COUNTED);
    start_in(&neighbour, "cd $CLASS; " TEACH, "Close it, and go on here?");
    terminal_type(&neighbour, "y");
    assert_true(terminal_wait_for(&neighbour, "1 answered"));
    assert_true(terminal_wait_for(&teacher, "another terminal"));
    terminal_type(&neighbour, "]");
    assert_true(terminal_wait_for(&neighbour, "The answer is b"));
    expect_shown("You chose a, but");
}

CLASS_TEST(votes_cannot_change_once_the_answer_is_out)
{
    start_voting("");
    type_and_expect("a", COUNTED);
    teach("]", "The answer is b");
    expect_shown("You chose a, but");
    teach("[", "1 answered");
    expect_shown(">a) Up");
    type_and_expect("b", "no more answers");
    teach("!", "a)   1");
    teach("@", "0 answered in round 2");
    expect_shown("asks again");
    type_and_expect("b", COUNTED);
}

CLASS_TEST(a_student_who_reconnects_has_their_choice_and_their_verdict)
{
    start_voting("");
    terminal_close(&neighbour);
    type_and_expect("a", COUNTED);
    start_in(&terminal, WATCH, ">a) Up");
    expect_shown(COUNTED);
    terminal_close(&terminal);
    teach("]", "The answer is b");
    start_in(&terminal, WATCH, "You chose a, but the answer is b");
}

CLASS_TEST(a_second_class_is_added_to_the_table)
{
    add_questions();
    run("cd $CLASS || exit; printf "
        "'lesson;step;question;round;answer;right;count\\r\\nOld;1\\r\\n' "
        ">answers.csv");
    start_asking("--step 3", "0 answered");
    start_in(&terminal, WATCH, "How far?");
    type_and_expect("2.5\r", COUNTED);
    teach("$\r", "were added to");
    type_and_expect("3.5\r", "Your guess is 3.5");
    expect_shown(COUNTED);
    leave(&teacher, "$\rq");
    assert_string_equal(run("cd $CLASS || exit; head -n 2 answers.csv; grep ';3;' answers.csv |"
                            "sed 's/2[0-9-]* .*/DATE/'"),
                        "\uFEFFlesson;step;question;round;answer;right;count;date\nOld;1\n"
                        "\"My own\";3;\"How far?\";1;3,5;;1;DATE\n");
}

CLASS_TEST(a_new_table_can_have_decimal_commas)
{
    add_questions();
    start_asking("--decimal-comma", "0 answered");
    teach("$\r", "was saved as");
    assert_contains(run("cat $CLASS/answers.csv"), "\"Which?\";1;\"a) Up\";no;0;2");
}

CLASS_TEST(students_get_no_answer_early_and_stay_with_the_teacher)
{
    static const char SECRETS[] = "grep -c -e right -e So -e Four -e far -e '2 + 2' $CLASS/now";
    start_voting("");
    assert_string_equal(run(SECRETS), "0\n");
    type_and_expect("y", "You stay with the teacher");
    teach("]", "The answer is b");
    expect_shown("The answer is b");
    type_and_expect("y", "ON YOUR OWN");
    teach("]", "How far?");
    expect_shown("How far?");
    expect_gone("ON YOUR OWN");
    assert_lacks(run("cat $CLASS/now"), "2 + 2");
}

CLASS_TEST(a_watcher_sees_the_measurements_of_a_file_that_it_cannot_read)
{
    run("cd $CLASS || exit; printf 't,x\\n0,0\\n1,1.25\\n2,2\\n' >x.csv;"
        "printf 'data \"x.csv\"\\nmatch ball1.x = [x]\\n' >>mine.scene");
    start_teacher();
    launch("exec $CAROM watch --kiosk $CLASS/now");
    expect_shown("rms");
}

CLASS_TEST(the_teacher_is_warned_of_a_private_file_and_of_another_teacher)
{
    start_in(&teacher,
             "cd $CLASS; chmod 755 .; umask 077; touch now; exec $CAROM mine.scene --share now",
             "no other account can read");
    start_in(&neighbour, "cd $CLASS; exec $CAROM mine.scene --paused --share now",
             "another teacher");
}

CLASS_TEST(sharing_keeps_the_file_s_acl)
{
    run("cd $CLASS || exit; touch now; setfacl -m u:4321:r now");
    if (run_status() != 0)
        skip(); /* this file system has none */
    start_teacher();
    teach("t2\r", "t=2.000 s");
    assert_contains(run("head -c 5 $CLASS/now; getfacl -n $CLASS/now"), "user:4321:r--");
}
