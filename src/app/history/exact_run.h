/* The start of a stepped world, run on the exact engine for comparison. */
#ifndef APP_HISTORY_EXACT_RUN_H
#define APP_HISTORY_EXACT_RUN_H

#include "scene/model.h"

typedef struct {
    CaromWorld *world;
    Scene source;
    bool is_ready;
} ExactRun;

/* Does a slice of the work of bringing it to the model's time. */
CaromStatus exact_run_follow(ExactRun *run, const Model *model);

void exact_run_free(ExactRun *run);

#endif
