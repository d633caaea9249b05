/* The tables that run prints, and --solve and --sweep. */
#ifndef CLI_TABLES_H
#define CLI_TABLES_H

#include "cli/options.h"
#include "cli/runner.h"
#include "scene/model/model.h"

ExitStatus tables_print(Model *model, const Options *options);

/* For run: prints a row for each solution, or for each value of a sweep. */
ExitStatus solutions_print(const Model *model, const Options *options);

/* For show and draw: replaces the model by one that has the first solution. */
ExitStatus solutions_apply(Model *model, const Options *options);

#endif
