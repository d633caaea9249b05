/* What an open prompt remembers. */
#ifndef APP_STATE_PROMPT_STATE_H
#define APP_STATE_PROMPT_STATE_H

#include "app/history/edits.h"
#include "app/state/setup.h"
#include "base/line.h"

/* Acts on the text. To refuse it, says why and returns false; the prompt then stays open. */
typedef bool PromptHandler(App *app, const char *text);

/* The two ways to take an answer, between which Tab switches. */
typedef struct {
    const char *explanations[2];
} Alternatives;

/* A row of the list above a prompt. */
typedef struct {
    Line name, help;
    const char *other_words; /* that it is found by too; or NULL */
} Choice;

/* Gives the rows in turn, and false past the last. */
typedef bool Choices(const App *app, size_t index, Choice *choice);

typedef struct {
    Line label;
    Choices *choices;                 /* or NULL */
    size_t choice;                    /* among those that match */
    bool takes_lines;                 /* from a paste */
    bool takes_several;               /* choices, with semicolons between */
    const Alternatives *alternatives; /* or NULL */
    bool is_switched;
    PromptHandler *answer;
    char text[EDIT_MOST_TEXT];
    size_t cursor;         /* in bytes */
    bool has_overflowed;   /* so that some text was lost */
    Line other_suggestion; /* for the other alternative; or empty */
    bool is_suggestion;    /* untouched, so typing replaces it */
    int argument;          /* of the action that asked */
    bool numbers_walls, shows_axes;
} Prompt;

#endif
