#include "cli/output.h"

#include "base/number.h"
#include "scene/text/cursor.h"
#include "term/clock.h"

#include <errno.h>
#include <stdio.h>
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

/* What is still allocated is no leak, and _Exit keeps a sanitizer from taking it for one. */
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

static struct {
    int digits;
    bool has_decimal_comma, is_in_row;
} csv;

void csv_set_format(int digits, bool has_decimal_comma)
{
    csv.digits = digits;
    csv.has_decimal_comma = has_decimal_comma;
}

void csv_text(const char *text)
{
    if (csv.is_in_row)
        putchar(csv.has_decimal_comma ? ';' : ',');
    else if (progress.shares_screen)
        progress_wipe();
    fputs(text, stdout);
    csv.is_in_row = true;
}

void csv_cells(const char *list)
{
    Line cells = line_of("%s", list);
    for (char *rest = cells.text; rest;)
        csv_text(strsep(&rest, ","));
}

void csv_number(double number)
{
    NumberText cell = {""};
    if (!isnan(number))
        cell = number_exact(csv.digits > 0 ? number_round(number, csv.digits) : number);
    char *point = csv.has_decimal_comma ? strchr(cell.text, '.') : NULL;
    if (point)
        *point = ',';
    csv_text(cell.text);
}

/* Brackets keep a spreadsheet from taking it for a formula. A sound expression has no quotes. */
void csv_heading(const char *text)
{
    Cursor cursor = cursor_on(text, NULL, NULL);
    cursor_skip_spaces(&cursor);
    const bool has_sign = cursor_peek(&cursor) == '-' || cursor_peek(&cursor) == '+';
    const char *start = cursor.spot.at;
    const char *quote = strpbrk(start, ",;\t") ? "\"" : "";
    csv_text(quote);
    printf(has_sign ? "(%.*s)%s" : "%.*s%s", (int)(cursor_end_of_statement(cursor) - start), start,
           quote);
}

void csv_end_row(void)
{
    putchar('\n');
    csv.is_in_row = false;
    if (ferror(stdout))
        output_finish();
}
