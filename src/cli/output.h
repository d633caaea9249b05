/* Standard error and standard output: messages, progress, and the cells of tables. */
#ifndef CLI_OUTPUT_H
#define CLI_OUTPUT_H

#include "scene/text/report.h"

#include <stdlib.h>

enum { EXIT_USAGE = 2 };

/* Prints "carom: " and the message, made safe for a terminal. */
PRINTF_LIKE(1) void complain(const char *format, ...);
/* For when the message has been given. */
_Noreturn void exit_with(int status);

#define fail(...) (complain(__VA_ARGS__), exit_with(EXIT_FAILURE))
#define fail_usage(...) (complain(__VA_ARGS__), exit_with(EXIT_USAGE))

/* Prints its errors and warnings. Returns whether it is free of errors. */
bool print_report(const Report *report, const char *source);
/* The same, but it exits if there are errors. */
void require_no_errors(const Report *report, const char *source);

/* Long work shows one line on a terminal, which any message wipes. */
bool progress_is_due(void);
void progress_show(Line line);
void progress_wipe(void);

/* With 0 digits, numbers are exact. */
void csv_set_format(int digits, bool has_decimal_comma);
/* Several cells, which are given with commas between them. */
void csv_cells(const char *list);
void csv_text(const char *text);
/* NAN is an empty cell. */
void csv_number(double number);
/* An expression, as the user typed it. */
void csv_heading(const char *text);
void csv_end_row(void);

/* Flushes standard output, and exits if any of it could not be written. */
void output_finish(void);

#endif
