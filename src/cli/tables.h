/* carom run: the three CSV tables. Rows are printed as they come, in constant memory. */
#ifndef CLI_TABLES_H
#define CLI_TABLES_H

#include "cli/runner.h"

ExitStatus tables_print(const Model *model, const Options *options);

#endif
