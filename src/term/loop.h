/* Runs the app in the terminal: the clock, the keys, and the frames. */
#ifndef TERM_LOOP_H
#define TERM_LOOP_H

#include "app/app.h"
#include "term/tty.h"

typedef struct {
    const char *refusal; /* why there is no usable terminal, or NULL */
    int fatal_signal;    /* that ended it, or 0 */
} Ending;

/* Something that runs beside the app, and sees it between any two steps of the loop. */
typedef struct {
    bool (*poll)(void *context, App *app); /* returns whether it has changed the app */
    void *context;
    double period; /* the longest that it may be left, in seconds */
} PollHook;

/* Returns with the terminal as it found it.  */
Ending loop_run(App *app, const Preferences *preferences, const PollHook *hook);

#endif
