/* Writes the cells of a table to standard output. */
#ifndef CLI_CSV_H
#define CLI_CSV_H

#include "cli/options.h"

/* Each of these starts with a separator unless it is the first in its row. NAN is an empty cell. */
void csv_number(const Options *options, double number, bool is_first);
void csv_text(const Options *options, const char *text, bool is_first);
/* An expression, as the user typed it. */
void csv_heading(const Options *options, const char *text, bool is_first);

#endif
