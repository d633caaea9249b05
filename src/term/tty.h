/* The terminal device and the signals that concern it. There is one, so its state is static. */
#ifndef TERM_TTY_H
#define TERM_TTY_H

#include "base/text.h"

/* What a wait ended with. */
typedef struct {
    bool readable, suspended;
    bool needs_redraw; /* since it was resized, or stopped and continued */
    int fatal_signal;  /* or 0 */
} WaitResult;

/* Opens the terminal that standard output goes to, and takes over the signals. */
bool tty_open(bool may_suspend);
void tty_close(void);

/* Keys come singly and unechoed, until tty_restore. */
void tty_make_raw(void);
void tty_restore(void);
/* What a crash should write to put the screen right. */
void tty_set_reset_sequence(const Buffer *bytes);

/* Leaves them unchanged if the device does not know. They are cut to what a screen may have. */
void tty_size(int *width, int *height);
/* Bytes a second, if this is a slow serial line; else INFINITY. */
double tty_line_rate(void);

/* Waits for input, a signal, or if `writing` for room to write. `seconds` may be INFINITY. */
WaitResult tty_wait(double seconds, bool writing);

/* Neither blocks. Both return false if the terminal has gone. */
bool tty_read(char *bytes, size_t room, size_t *count);
/* Removes what it wrote from the front of `pending`. */
bool tty_write(Buffer *pending);

bool tty_is_suspend_key(uint32_t key);
/* Stops the process, or as Ctrl-Z would its whole group, and returns when it is continued. */
void tty_suspend(bool whole_group);

#endif
