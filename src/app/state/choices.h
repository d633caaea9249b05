/* The list above a prompt, which typing narrows. */
#ifndef APP_STATE_CHOICES_H
#define APP_STATE_CHOICES_H

#include "app/state/state.h"

/* Where the part of the prompt's text that is matched begins: after any ";" or "against". */
size_t choices_part(const Prompt *prompt);

/* The matches come best first. False past the last. */
bool choices_match(const App *app, size_t rank, Choice *choice);

/* On the rows above `bottom`. */
void choices_draw(const App *app, Screen *screen, int bottom);

#endif
