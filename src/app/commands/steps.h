/* Going to the next or the previous step of a guided lesson. */
#ifndef APP_COMMANDS_STEPS_H
#define APP_COMMANDS_STEPS_H

#include "app/commands/handler.h"

Handler steps_next, steps_previous;

/* Goes to the first step, if the scene has steps. */
void steps_begin(App *app);

#endif
