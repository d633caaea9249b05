/* What an action runs. */
#ifndef APP_COMMANDS_HANDLER_H
#define APP_COMMANDS_HANDLER_H

#include "app/state/state.h"

typedef void Handler(App *app, int argument);

#endif
