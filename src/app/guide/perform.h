/* Does a step's actions in turn, each once the one before has finished. */
#ifndef APP_GUIDE_PERFORM_H
#define APP_GUIDE_PERFORM_H

#include "app/state/state.h"

/* Returns whether it has started anything. */
bool perform_work(App *app);

#endif
