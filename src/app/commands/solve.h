/* The actions that find the values of parameters, at which goals are met or measurements are
 * fitted, and move their sliders. */
#ifndef APP_COMMANDS_SOLVE_H
#define APP_COMMANDS_SOLVE_H

#include "app/commands/handler.h"

Handler solving_ask, solving_ask_fit;

/* For the status line, while the app is solving or fitting. */
Line solving_progress(const App *app);

/* Puts the result of a fit that has been done already on the graph, until the scene changes. */
void solving_show_fit(App *app, Line result);
/* Makes a scene's text carry the measurements that the open scene has in a file. */
void solving_carry_rows(App *app, Buffer *text);

/* Does a slice of that, or of comparing the scene with its measurements, and returns whether there
 * is more. */
bool solving_work(App *app);

#endif
