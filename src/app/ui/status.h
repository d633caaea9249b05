/* The foot of the screen: the status line, and the hints, a message or a prompt. */
#ifndef APP_UI_STATUS_H
#define APP_UI_STATUS_H

#include "app/state/state.h"

void status_draw(const App *app, Screen *screen, Area time_bar);

#endif
