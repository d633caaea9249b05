/* The teacher's actions on the answers of a class. */
#ifndef APP_COMMANDS_CLASSROOM_H
#define APP_COMMANDS_CLASSROOM_H

#include "app/commands/handler.h"

Handler classroom_toggle_answers, classroom_ask_again, classroom_ask_path;

/* Opens a poll for the present step's question, if answers come in and it has none yet. */
void classroom_work(App *app);

#endif
