/* Moving and throwing a ball by hand: with the arrow keys, or with the mouse. */
#ifndef APP_COMMANDS_GRAB_H
#define APP_COMMANDS_GRAB_H

#include "app/commands/handler.h"

Handler grab_by_keys;

/* False if the key lets go of the ball, and is still to be acted on. */
bool grab_key(App *app, uint32_t key);
void grab_mouse(App *app, Input input);

/* The ball nearest the pointer if it is within a cell or two, and otherwise NO_BALL. */
size_t grab_ball_at(const App *app, Vec pointer);

#endif
