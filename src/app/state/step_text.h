/* What the present step of a guided lesson says. */
#ifndef APP_STATE_STEP_TEXT_H
#define APP_STATE_STEP_TEXT_H

#include "app/state/state.h"

/* With the values in its braces. Empty before the first step. While its actions run, the last
 * step's question stands in for an answer. */
void step_text(const App *app, Buffer *text);

#endif
