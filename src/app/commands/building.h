/* Adding balls, links and walls: at a prompt, or with the mouse. */
#ifndef APP_COMMANDS_BUILDING_H
#define APP_COMMANDS_BUILDING_H

#include "app/commands/handler.h"

/* The argument is an ObjectKind: a ball, a wall, or a rod for any link. */
Handler building_ask;

/* The statement that the open prompt would make, or nothing. */
Line building_statement(const App *app);

/* A click gives a point to those prompts. In a new scene, a click on empty space adds a ball, and a
 * drag from there adds a rod to a ball, or else a wall. Returns whether the input was taken. */
bool building_mouse(App *app, Input input);

/* What to try next in a new scene, or NULL. */
const char *building_advice(const App *app);

#endif
