/* The bottom line when it asks for text, or for a yes or no. */
#ifndef APP_STATE_PROMPT_H
#define APP_STATE_PROMPT_H

#include "app/state/state.h"

void prompt_open(App *app, const char *label, Line suggestion, PromptHandler *answer);
/* Enter answers with the row chosen, or if none matches, with the text. */
void prompt_open_list(App *app, const char *label, Choices *choices, PromptHandler *answer);
void prompt_key(App *app, uint32_t key);
/* Takes the key as text, whatever it is. */
void prompt_paste(Prompt *prompt, uint32_t key);

void confirm_open(App *app, Line question, void (*on_yes)(App *app));
void confirm_key(App *app, uint32_t key);

#endif
