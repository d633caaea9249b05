/* The script of a stepped world, run on the exact engine for comparison. */
#ifndef APP_HISTORY_EXACT_RUN_H
#define APP_HISTORY_EXACT_RUN_H

#include "scene/model/model.h"

typedef struct {
    Model model;
    size_t edition; /* of its script */
    bool is_ready;
} ExactRun;

/* Does a slice of the work of bringing it to the model's time. */
CaromStatus exact_run_follow(ExactRun *run, const Model *model);

/* Whether it has got there. */
bool exact_run_fits(const ExactRun *run, const Model *model);

void exact_run_free(ExactRun *run);

#endif
