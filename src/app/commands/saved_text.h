/* The text that a save writes. It has been opened and checked, so that it is sure to open again. */
#ifndef APP_COMMANDS_SAVED_TEXT_H
#define APP_COMMANDS_SAVED_TEXT_H

#include "app/state/state.h"

typedef struct {
    Buffer text;
    size_t dropped; /* `do` lines that the edits have left with nothing to act on, now comments */
    Line fault;     /* why it cannot be saved; empty if it can */
} SavedText;

/* This moment, or with `is_whole` the demonstration. The caller frees the text. */
SavedText saved_text(App *app, bool is_whole);

#endif
