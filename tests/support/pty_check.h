/* For tests of the real program: one terminal at a time, and steps that fail the test. */
#ifndef SUPPORT_PTY_CHECK_H
#define SUPPORT_PTY_CHECK_H

#include "support/check.h"
#include "support/terminal.h"

#include <sys/wait.h>

static Terminal terminal;

static inline void launch_with(TerminalSetup setup)
{
    terminal_close(&terminal);
    assert_true(terminal_open(&terminal, getenv("CAROM"), setup));
}

static inline void launch(const char *command)
{
    launch_with((TerminalSetup){.command = command});
}

#define expect_shown(text) assert_true(terminal_wait_for(&terminal, text))
#define expect_gone(text) assert_true(terminal_wait_for_no(&terminal, text))
#define expect_time(time) assert_true(terminal_wait_for_time(&terminal, time))
#define expect_picture() assert_true(terminal_wait_for_picture(&terminal))
#define type_and_expect(keys, text) (terminal_type(&terminal, keys), expect_shown(text))

static inline void expect_exit(int status)
{
    assert_true(terminal_wait_for_end(&terminal));
    assert_true(WIFEXITED(terminal.status));
    assert_int_equal(WEXITSTATUS(terminal.status), status);
}

static inline int close_terminal(void **state)
{
    terminal_close(&terminal);
    return 0;
}

#define PTY_TEST(name) TEST_BETWEEN(name, NULL, close_terminal)

#endif
