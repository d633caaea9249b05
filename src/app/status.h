/* The foot of the screen: the status line, and under it a prompt, a message or the hints. */
#ifndef APP_STATUS_H
#define APP_STATUS_H

#include "app/app.h"

void status_draw(const App *app, Screen *screen, const Display *display);

#endif
