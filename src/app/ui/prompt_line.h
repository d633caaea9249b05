/* Draws an open prompt, and the list above it. */
#ifndef APP_UI_PROMPT_LINE_H
#define APP_UI_PROMPT_LINE_H

#include "app/state/state.h"

void prompt_draw(const Prompt *prompt, Screen *screen, int row);

/* On the rows above `bottom`. */
void choices_draw(const App *app, Screen *screen, int bottom);

#endif
