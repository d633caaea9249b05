/* The conversation with the terminal: paced output one way, keys and replies the other. */
#ifndef TERM_CONNECTION_H
#define TERM_CONNECTION_H

#include "term/abilities.h"
#include "term/keys.h"
#include "term/painter.h"
#include "term/tty.h"

typedef struct {
    Abilities abilities;
    Painter *painter;
    Pacer pacer;
    Keys *keys;
    double heard_at; /* the time of the last byte */
    Buffer pending;  /* what the device has not yet taken */
    int width, height;
    bool mouse;
    bool synchronizes;  /* the terminal can show a frame all at once */
    bool needs_repaint; /* in other colours */
    bool is_lost, is_leaving;
} Connection;

typedef void InputHandler(void *context, Input input);

/* False, with the reason in `why`, if there is no usable terminal. */
bool connection_open(Connection *connection, const Preferences *preferences, const char **why);
void connection_close(Connection *connection);

/* Takes the terminal over, with a blank screen. */
void connection_enter(Connection *connection);
/* Blanks the screen at the terminal's present size. */
void connection_clear(Connection *connection);
/* Gives it back, having waited for the replies still on their way: the shell must not get them. */
void connection_leave(Connection *connection);

/* When connection_send may next be called. Sends the pacer's own question, if it has one. */
double connection_ready_at(Connection *connection, double now);
/* Sends as much of the screen as will not hold up the next key for long, and adds the bytes to
 * *sent. Returns whether that was all of it. */
bool connection_send(Connection *connection, const Screen *screen, bool in_colour, int urgent_row,
                     size_t *sent);

/* Waits until the deadline, input or a signal, and passes any input to the handler. */
WaitResult connection_wait(Connection *connection, double deadline, InputHandler *handler,
                           void *context);

#endif
