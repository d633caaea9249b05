/* Standard output and standard error, for the commands that need no terminal: messages, and the
 * cells of tables. */
#ifndef CLI_OUTPUT_H
#define CLI_OUTPUT_H

#include "cli/options.h"
#include "scene/text/report.h"

/* Prints "carom: " and the message, made safe for a terminal. Returns EXIT_FAILED. */
PRINTF_LIKE(1) ExitStatus fail(const char *format, ...);

/* Prints its errors and warnings. Returns EXIT_FAILED if there are errors. */
ExitStatus output_report(const Report *report, const char *source);

/* Writes the text to standard output, and frees it. */
ExitStatus output_text(Buffer *text);

/* Flushes standard output, and reports if any of it could not be written. */
ExitStatus output_finish(void);

/* Each of these starts with a separator unless it is the first in its row. NAN is an empty cell. */
void csv_number(const Options *options, double number, bool is_first);
void csv_text(const Options *options, const char *text, bool is_first);
/* An expression, as the user typed it. */
void csv_heading(const Options *options, const char *text, bool is_first);

#endif
