/* Reads keys and the mouse through curses, which knows each terminal's sequences. */
#ifndef TERM_KEYS_H
#define TERM_KEYS_H

#include "base/buffer.h"
#include "term/escapes.h"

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
