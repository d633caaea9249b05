/* The screen that lists the keys. */
#ifndef APP_UI_HELP_H
#define APP_UI_HELP_H

#include "app/state/state.h"

void help_key(App *app, uint32_t key);
void help_draw(const App *app, Screen *screen);
/* How many of its columns do not fit. */
int help_hidden_columns(const App *app);

#endif
