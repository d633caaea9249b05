/* The action that finds the values of parameters at which goals are met, and moves their sliders.
 */
#ifndef APP_COMMANDS_SOLVE_H
#define APP_COMMANDS_SOLVE_H

#include "app/commands/handler.h"

Handler solving_ask, solving_ask_fit;

/* For the status line, while the app is solving or fitting. */
Line solving_progress(const App *app);

/* Does a slice, and returns whether there is more. */
bool solving_work(App *app);

#endif
