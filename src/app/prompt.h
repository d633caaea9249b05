/* The bottom line when it asks for text, or for a yes or no. */
#ifndef APP_PROMPT_H
#define APP_PROMPT_H

#include "app/app.h"
#include "app/edit.h"

/* Acts on the text. To refuse it, says why and returns false; the prompt then stays open. */
typedef bool Answer(App *app, const char *text);

typedef struct {
    const char *label;
    Answer *answer;
    char text[EDIT_MOST_TEXT];
    size_t cursor;      /* in bytes */
    bool is_suggestion; /* untouched, so typing replaces it */
    int topic;          /* for the answer: what was asked about */
    bool numbers_walls, shows_axes;
} Prompt;

void prompt_open(App *app, const char *label, Line suggestion, Answer *answer);
void prompt_key(App *app, uint32_t key);
void prompt_draw(const Prompt *prompt, Screen *screen, int row);

void question_open(App *app, Line question, void (*on_yes)(App *app));
void question_key(App *app, uint32_t key);

#endif
