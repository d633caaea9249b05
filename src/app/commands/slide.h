/* The sliders, each of which sets a parameter and replays the scene to the same time. */
#ifndef APP_COMMANDS_SLIDE_H
#define APP_COMMANDS_SLIDE_H

#include "app/commands/handler.h"

/* The argument is 1 or -1. */
Handler sliding_move, sliding_next;

/* Returns whether the mouse was on a slider. */
bool sliding_mouse(App *app, Input input);

#endif
