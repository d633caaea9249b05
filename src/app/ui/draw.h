/* The whole screen. */
#ifndef APP_UI_DRAW_H
#define APP_UI_DRAW_H

#include "app/state/state.h"

void draw_screen(const App *app, Screen *screen);

#endif
