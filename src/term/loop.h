/* Runs the app in the terminal: the clock, the keys, and the frames. */
#ifndef TERM_LOOP_H
#define TERM_LOOP_H

#include "app/app.h"
#include "term/tty.h"

typedef struct {
    const char *refusal; /* a sentence that says why there is no usable terminal, or NULL */
    int fatal_signal;    /* that ended it, or 0 */
} Ending;

/* Sees the app between any two steps of the loop, and returns whether it has changed it. */
typedef bool PollHook(App *app);

/* Calls the hook at least every so many seconds. Returns with the terminal as it found it. */
Ending loop_run(App *app, const Preferences *preferences, PollHook *poll, double poll_period);

#endif
