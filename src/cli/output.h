/* Standard output and standard error, for the commands that need no terminal. */
#ifndef CLI_OUTPUT_H
#define CLI_OUTPUT_H

#include "cli/options.h"

/* Prints "carom: " and the message, made safe for a terminal. Returns EXIT_FAILED. */
PRINTF_LIKE(1) ExitStatus fail(const char *format, ...);

/* Writes the text to standard output, and frees it. */
ExitStatus output_text(Buffer *text);

/* Flushes standard output, and reports if any of it could not be written. */
ExitStatus output_finish(void);

#endif
