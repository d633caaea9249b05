/* The terminal: what is asked of it, what the environment says that it can show, and its device and
 * signals. There is one, so its state is static. */
#ifndef TERM_TTY_H
#define TERM_TTY_H

#include "render/screen/screen.h"

/* In the order of the choices of --color. */
typedef enum { COLOUR_AUTO, COLOUR_ALWAYS, COLOUR_NEVER } ColourChoice;

typedef struct {
    bool glyphs_are_chosen; /* if not, they follow the terminal and the link */
    Glyphs glyphs;
    ColourChoice colour;
    double fps;
    double kilobits; /* a second; 0 if not given */
    bool mouse, kiosk;
} Preferences;

typedef struct {
    Glyphs glyphs;     /* the best to use */
    bool has_unicode;  /* else nothing but ASCII may be sent */
    bool line_drawing; /* those characters are one cell wide */
    bool wants_colour;
    bool is_remote, is_multiplexed; /* over SSH; and under tmux or screen */
} Abilities;

/* `terminal` is the value of TERM. */
Abilities abilities_detect(const Preferences *preferences, const char *terminal);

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

/* Neither blocks. This gives the count of bytes, or -1 if the terminal has gone. */
int tty_read(char *bytes, size_t room);
/* Removes what it wrote from the front of `pending`. False if the terminal has gone. */
bool tty_write(Buffer *pending);

bool tty_is_suspend_key(uint32_t key);
/* Stops the process, or as Ctrl-Z would its whole group, and returns when it is continued. */
void tty_suspend(bool whole_group);

#endif
