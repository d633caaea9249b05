/* Draws a step's text, and the answers of the class. */
#ifndef APP_UI_STEP_VIEW_H
#define APP_UI_STEP_VIEW_H

#include "app/state/state.h"

void step_draw(const App *app, Screen *screen, Area area);
void results_draw(const App *app, Screen *screen, Area frame);

#endif
