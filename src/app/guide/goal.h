/* Finds out whether the run on view meets the present step's goal. */
#ifndef APP_GUIDE_GOAL_H
#define APP_GUIDE_GOAL_H

#include "app/state/state.h"

/* Does a slice, and returns whether there is more. */
bool goal_work(App *app);

#endif
