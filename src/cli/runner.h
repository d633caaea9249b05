/* Takes a model or an app to the moment that the options name, with no terminal. It warns and shows
 * progress on the way, and exits if it cannot get there within the limits. */
#ifndef CLI_RUNNER_H
#define CLI_RUNNER_H

#include "app/app.h"
#include "cli/arguments.h"

enum { RUNNER_SLICE = 200000 };

typedef struct {
    const Options *options;
    double start, end; /* on the scene's clock */
    double halts_told; /* the time up to which walls that halt have been warned of */
    bool has_told_approximation;
} Runner;

/* The end is where the options' condition comes true, or else their time, or else the start. */
Runner runner_begin(const Model *model, const Options *options);
/* Returns whether it has stopped early, at an impact. */
bool runner_advance(Runner *runner, Model *model, double until, bool stops_at_impact);
/* The app does the advancing, so that it collects its trails on the way. */
void runner_advance_app(Runner *runner, App *app, double until);
/* For whoever advances the model itself, to call now and then. */
void runner_watch(Runner *runner, const Model *model);

/* Takes the model over. */
App *create_app(Model *model, const Options *options);
/* To the end of that step of its lesson. */
void go_to_step(App *app, size_t step, const Options *options);

#endif
