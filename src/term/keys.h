/* Turns the terminal's bytes into keys, reports of the mouse, and its replies to queries. Curses
 * knows each terminal's sequences. It never reads them itself, since it would wait for the rest of
 * one that a slow link has split. */
#ifndef TERM_KEYS_H
#define TERM_KEYS_H

#include "app/state/input.h"

#include <stdbool.h>
#include <stddef.h>

/* The terminal's replies are passed on as keys. */
enum {
    REPLY_CURSOR = 0x300000, /* where it is */
    REPLY_IDENTITY,          /* what the terminal is */
    REPLY_BACKGROUND,        /* its colour, which is in the column as 0xRRGGBB */
    REPLY_SYNCHRONIZES       /* that it can hold a frame back until that is whole */
};

/* The state of the decoder. Set the listener, and open the painter, before using it. */
typedef struct {
    void (*listener)(void *context, Input input);
    void *context;
    char held[40]; /* an unfinished sequence or character */
    size_t count;
    bool escape_was_given; /* it was given out as a key, but may yet turn out to start a reply */
    bool is_button_down;
} Keys;

/* Tells the terminal how to send them. The bytes go out with the painter's next. */
void keys_set_keypad(bool is_on);

void keys_take(Keys *keys, char byte);

/* A lone Esc may be a key or the start of a sequence. The first says whether one is held, and the
 * second passes it on as a key, for when nothing has followed it for long enough. */
bool keys_hold_escape(const Keys *keys);
void keys_release_escape(Keys *keys);

#endif
