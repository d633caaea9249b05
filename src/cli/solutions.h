/* --solve and --sweep. */
#ifndef CLI_SOLUTIONS_H
#define CLI_SOLUTIONS_H

#include "cli/options.h"
#include "scene/model/model.h"

/* For run: prints a row for each solution, or for each value of a sweep. */
ExitStatus solutions_print(const Model *model, const Options *options);

/* For show and draw: replaces the model by one that has the first solution. */
ExitStatus solutions_apply(Model *model, const Options *options);

#endif
