/* Carries out a lesson's steps, watches for their goals, and looks through them for one layout
 * that serves them all. */
#ifndef APP_GUIDE_PERFORM_H
#define APP_GUIDE_PERFORM_H

#include "app/state/state.h"

/* Does a slice, and returns whether there is more. */
bool goal_work(App *app);

Plan plan_lesson(const App *app);

/* Returns whether it has started anything. */
bool perform_work(App *app);

#endif
