/* Standard error and standard output: messages and progress. */
#ifndef CLI_OUTPUT_H
#define CLI_OUTPUT_H

#include "scene/text/report.h"

#include <stdlib.h>

enum { EXIT_USAGE = 2 };

/* Prints "carom: " and the message, made safe for a terminal. */
PRINTF_LIKE(1) void complain(const char *format, ...);
/* Exits, for a caller that has already printed its message. */
_Noreturn void exit_with(int status);

#define fail(...) (complain(__VA_ARGS__), exit_with(EXIT_FAILURE))
#define fail_usage(...) (complain(__VA_ARGS__), exit_with(EXIT_USAGE))

/* Prints a report's errors and warnings. Returns whether it has no errors. */
bool print_report(const Report *report, const char *source);
/* The same, but it exits if there are errors. */
void require_no_errors(const Report *report, const char *source);

/* Long work shows one line on a terminal, which any message wipes. */
bool progress_is_due(void);
void progress_show(Line line);
void progress_wipe(void);
/* Wipes it only if standard output goes to the same screen. */
void progress_wipe_for_output(void);
/* Flushes standard output, and exits if any of it could not be written. */
void output_finish(void);

#endif
