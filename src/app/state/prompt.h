/* The prompt: its editing keys, and the list that it may offer. */
#ifndef APP_STATE_PROMPT_H
#define APP_STATE_PROMPT_H

#include "app/state/app_state.h"

void prompt_open(App *app, const char *label, const char *suggestion, PromptHandler *answer);
/* Enter answers with the row chosen, or if none matches, with the text. */
void prompt_open_list(App *app, const char *label, Choices *choices, PromptHandler *answer);
void prompt_key(App *app, uint32_t key);
/* Takes the key as text, whatever it is. */
void prompt_paste(Prompt *prompt, uint32_t key);

void confirm_open(App *app, Line question, void (*on_yes)(App *app));
void confirm_key(App *app, uint32_t key);

/* Fills in so many matches, best first, from a rank on. Returns how many there were. */
size_t choices_collect(const App *app, size_t first, Choice *found, size_t most);

#endif
