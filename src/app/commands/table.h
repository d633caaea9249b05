/* The one table of actions. It drives the keyboard, the : prompt and the help screen, and a test
 * checks the manual against it. */
#ifndef APP_COMMANDS_TABLE_H
#define APP_COMMANDS_TABLE_H

#include "app/commands/handler.h"

/* A row with no handler is only for the help screen, and is a heading if it has no label either.
 * Any other row with no label is a variant of the one before it. A key of 0 is none. */
typedef struct {
    const char *name;
    uint32_t key;
    int argument;
    Handler *run;
    const char *label, *help;
} Action;

extern const Action ACTIONS[];
extern const size_t ACTION_COUNT;

/* NULL if there is none. */
const Action *action_named(const char *name);

/* NULL if the key does nothing. */
const Action *action_for(const App *app, uint32_t key);

void actions_run(App *app, uint32_t key);

#endif
