/* Runs the app in the terminal: the clock, the keys, and the frames. */
#ifndef TERM_LOOP_H
#define TERM_LOOP_H

#include "app/app.h"
#include "term/preferences.h"

typedef struct {
    const char *refusal; /* why there is no usable terminal, or NULL */
    int fatal_signal;    /* that ended it, or 0 */
} Ending;

/* Returns with the terminal as it found it. */
Ending loop_run(App *app, const Preferences *preferences);

#endif
