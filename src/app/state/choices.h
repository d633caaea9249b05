/* The list above a prompt, which typing narrows. */
#ifndef APP_STATE_CHOICES_H
#define APP_STATE_CHOICES_H

#include "app/state/state.h"

/* Where the part of the prompt's text that is matched begins: after any ";" or "against". */
size_t choices_part(const Prompt *prompt);

/* The matches come best first. False past the last. */
bool choices_match(const App *app, size_t rank, Choice *choice);

/* Fills in so many matches, from a rank on, and returns how many there were. */
size_t choices_collect(const App *app, size_t first, Choice *found, size_t most);

#endif
