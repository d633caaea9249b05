/* The student's answer to a step's question. */
#ifndef APP_COMMANDS_PREDICT_H
#define APP_COMMANDS_PREDICT_H

#include "app/commands/handler.h"

Handler predicting_ask;

/* While a choice is being picked. */
void predicting_key(App *app, uint32_t key);

/* Takes the key or the click if it opens or gives an answer. Returns whether it did. */
bool predicting_takes(App *app, Input input);

#endif
