#include "cli/output.h"

#include "term/clock.h"

#include <errno.h>
#include <math.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

enum { PROGRESS_WIDTH = 60 };

static struct {
    double due; /* on the real clock: 0 at first, and INFINITY if nobody is watching */
    bool is_shown, shares_screen; /* with standard output */
} progress;

bool progress_is_due(void)
{
    static const double FIRST_WAIT = 0.7; /* seconds */
    if (progress.due == 0) {
        progress.due = isatty(STDERR_FILENO) ? clock_now() + FIRST_WAIT : INFINITY;
        progress.shares_screen = isatty(STDOUT_FILENO);
    }
    return progress.due < INFINITY && clock_now() >= progress.due;
}

void progress_show(Line line)
{
    static const double INTERVAL = 0.2; /* seconds */
    fprintf(stderr, "\r%-*.*s", PROGRESS_WIDTH, PROGRESS_WIDTH, line.text);
    progress.is_shown = true;
    progress.due = clock_now() + INTERVAL;
}

void progress_wipe(void)
{
    if (progress.is_shown)
        fprintf(stderr, "\r%*s\r", PROGRESS_WIDTH, "");
    progress.is_shown = false;
}

void progress_wipe_for_output(void)
{
    if (progress.shares_screen)
        progress_wipe();
}

void complain(const char *format, ...)
{
    char message[2048];
    Buffer safe = {0};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    buffer_add_safe(&safe, message);
    progress_wipe();
    fprintf(stderr, "carom: %s\n", buffer_text(&safe));
    buffer_free(&safe);
}

/* _Exit keeps a sanitizer from reporting what is still allocated as a leak. */
void exit_with(int status)
{
    progress_wipe();
    if (status == EXIT_USAGE)
        fputs("'carom --help' lists the commands and options.\n", stderr);
    fflush(stdout);
    _Exit(status);
}

bool print_report(const Report *report, const char *source)
{
    Buffer text = {0};
    report_write(report, source, &text);
    progress_wipe();
    fputs(buffer_text(&text), stderr);
    buffer_free(&text);
    return report->errors == 0;
}

void require_no_errors(const Report *report, const char *source)
{
    if (!print_report(report, source))
        exit_with(EXIT_FAILURE);
}

void output_finish(void)
{
    progress_wipe();
    if (fflush(stdout) == 0 && !ferror(stdout))
        return;
    if (errno == EPIPE) /* the reader has had enough, as under head(1): there is nothing to say */
        exit_with(EXIT_FAILURE);
    fail("cannot write the output: %s", strerror(errno));
}
