/* Sorts what curses did not take for a key: characters, the terminal's replies, and sequences that
 * mean nothing here. */
#ifndef TERM_ESCAPES_H
#define TERM_ESCAPES_H

#include "app/state/input.h"

#include <stdbool.h>
#include <stddef.h>

typedef enum {
    EVENT_NONE,
    EVENT_INPUT,
    EVENT_CURSOR,      /* where it is */
    EVENT_IDENTITY,    /* what the terminal is */
    EVENT_BACKGROUND,  /* its colour, which is in the key as 0xRRGGBB */
    EVENT_SYNCHRONIZES /* that it can hold a frame back until that is whole */
} TerminalEvent;

/* A zeroed one is ready. */
typedef struct {
    char bytes[40]; /* of an unfinished sequence or character */
    size_t count;
    bool escape_is_spent; /* it was given out as a key, but may yet turn out to start a sequence */
} EscapeParser;

/* Takes one byte. If it sets *again, the byte must be given once more. */
TerminalEvent escapes_take(EscapeParser *parser, char byte, Input *input, bool *again);

/* Whether it holds an Esc that could be a key or the start of a sequence. */
bool escapes_hold_key(const EscapeParser *parser);

/* For when nothing has followed that Esc for long enough. */
Input escapes_release_key(EscapeParser *parser);

#endif
