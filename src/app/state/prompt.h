/* The prompt: its editing keys, and the list that it may offer. */
#ifndef APP_STATE_PROMPT_H
#define APP_STATE_PROMPT_H

#include "app/state/app_state.h"

void prompt_open(App *app, const char *label, const char *suggestion, PromptHandler *answer);
/* Closes the prompt and acts on this text. If that is refused, it says why and returns false. */
bool prompt_answer(App *app, const char *text);
void prompt_key(App *app, uint32_t key);
/* Inserts a pasted key as text, even Enter or Tab. */
void prompt_paste(Prompt *prompt, uint32_t key);

void confirm_open(App *app, Line question, void (*on_yes)(App *app));
void confirm_key(App *app, uint32_t key);

/* The rows that match what has been typed, best first. The caller frees them. */
ChoiceList prompt_matches(const Prompt *prompt);

#endif
