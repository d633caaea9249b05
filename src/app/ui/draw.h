/* Puts the screen together: title and notes, picture, panels, card, status line and hints. */
#ifndef APP_UI_DRAW_H
#define APP_UI_DRAW_H

#include "app/state/state.h"

void draw_screen(const App *app, Screen *screen);

#endif
