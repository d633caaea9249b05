/* The one table of keys. It drives the keyboard and the help screen, and a test checks the manual
 * against it. */
#ifndef APP_ACTIONS_H
#define APP_ACTIONS_H

#include "app/app.h"

typedef void Handler(App *app, int argument);

/* A row with no handler is a heading. A row with no label is a variant of the row before it. */
typedef struct {
    uint32_t key;
    int argument;
    Handler *run;
    const char *label, *help;
} Action;

extern const Action ACTIONS[];
extern const size_t ACTION_COUNT;

void actions_run(App *app, uint32_t key);

#endif
