/* Giving a lesson: turning its steps, and taking predictions. */
#ifndef APP_COMMANDS_LESSON_H
#define APP_COMMANDS_LESSON_H

#include "app/commands/handler.h"

Handler steps_next, steps_previous;

/* Goes to the first step, if the scene has steps. */
void steps_begin(App *app);

Handler predicting_ask;

/* While a choice is being picked. */
void predicting_key(App *app, uint32_t key);

/* Takes the key or the click if it opens or gives an answer, or could show a student one.
 * Returns whether it did. */
bool predicting_takes(App *app, Input input);

#endif
