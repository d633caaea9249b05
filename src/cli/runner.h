/* Advances a model for the headless commands, within their limits and showing progress. */
#ifndef CLI_RUNNER_H
#define CLI_RUNNER_H

#include "cli/options.h"
#include "scene/model/model.h"

enum { RUNNER_WORK_SLICE = 200000 };

typedef struct {
    const char *source; /* the scene's name, for errors */
    double start, end;  /* on the scene's clock */
    double max_impacts;
    double halts_told;  /* the time up to which walls that halt have been warned of */
    double next_report; /* on the real clock; INFINITY if nobody is watching */
    bool has_told_approximation;
    bool reported; /* a line of progress is on the screen */
} Runner;

/* The end is where the options' condition comes true, or else their time, or else the start. False,
 * having said why, if the scene cannot get there. */
bool runner_begin(Runner *runner, const Model *model, const Options *options);

/* Returns CAROM_OK, CAROM_IMPACT, or another status after saying what went wrong. */
CaromStatus runner_advance(Runner *runner, Model *model, double until, bool stop_at_impact);

/* For whoever advances the model itself: shows progress, or says that it is past the limit. */
bool runner_watch(Runner *runner, const Model *model);
/* Says why the model has stopped short: a change that was refused, or a lack of memory. */
ExitStatus runner_explain(Runner *runner, const Model *model);

/* For progress of another kind. The first gives a value for `next_report`. */
double runner_first_report(void);
bool runner_is_due_to_report(const Runner *runner);
void runner_report(Runner *runner, Line progress);

/* Wipes the progress line. */
void runner_end(Runner *runner);

#endif
