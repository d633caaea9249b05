/* Looks through a lesson's steps, so that one layout can serve them all. */
#ifndef APP_GUIDE_PLAN_H
#define APP_GUIDE_PLAN_H

#include "app/state/state.h"

Plan plan_lesson(const App *app);

#endif
