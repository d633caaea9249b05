/* carom run: the three CSV tables, and measures of one's own. Rows are printed as they come, in
 * constant memory. */
#ifndef CLI_TABLES_H
#define CLI_TABLES_H

#include "cli/runner.h"

ExitStatus tables_print(Model *model, const Options *options);

#endif
