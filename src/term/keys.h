/* Reads keys and the mouse through curses, which knows each terminal's sequences. What it does not
 * take for a key is a character, a reply of the terminal's, or a sequence that means nothing here.
 */
#ifndef TERM_KEYS_H
#define TERM_KEYS_H

#include "app/state/input.h"
#include "base/buffer.h"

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

/* Curses reads from a pipe, which is given only whole sequences, so it never waits for the rest of
 * one that a slow link has split. */
typedef struct Keys Keys;

typedef void Listener(void *context, TerminalEvent event, Input input);

/* `feed` is the painter's. NULL when memory runs out. */
Keys *keys_create(int feed, bool wants_mouse);
void keys_destroy(Keys *keys);

/* These tell the terminal how to send them. The bytes go out with the painter's next. */
void keys_enter(Keys *keys);
void keys_leave(Keys *keys);

void keys_take(Keys *keys, const char *bytes, size_t count, Listener *listener, void *context);

/* Whether it is waiting for the rest of a sequence; and for when that has been too long. */
bool keys_are_waiting(const Keys *keys);
void keys_give_up(Keys *keys, Listener *listener, void *context);

#endif
