/* Turns the bytes from a terminal into keys, mouse events and replies. Doing this here and not in
 * curses means that a reply is recognised however a slow link splits it. */
#ifndef TERM_KEYS_H
#define TERM_KEYS_H

#include "app/state/input.h"

#include <stdbool.h>
#include <stddef.h>

typedef enum { HEARD_NOTHING, HEARD_INPUT, HEARD_REPLY } Heard;

/* A zeroed reader is ready. */
typedef struct {
    char bytes[40]; /* of an unfinished sequence */
    size_t count;
    bool escape_is_spent; /* it was given out as a key, but may yet turn out to start a sequence */
} KeyReader;

/* Takes one byte. If it sets *again, the byte must be given once more. */
Heard keys_take(KeyReader *reader, char byte, Input *input, bool *again);

/* Whether it holds an Esc that could be a key or the start of a sequence. */
bool keys_holds_escape(const KeyReader *reader);

/* For when nothing has followed that Esc for long enough. */
Input keys_release_escape(KeyReader *reader);

#endif
