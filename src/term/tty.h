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
    bool has_unicode;  /* otherwise only ASCII may be sent */
    bool line_drawing; /* those characters are one cell wide */
    bool wants_colour;
    bool is_remote, is_multiplexed; /* over SSH; and under tmux or screen */
    bool has_mouse;                 /* and the user has asked for it */

    /* These are known once the painter is open. */
    int width, height, colours;
    bool reports_cursor;
} Abilities;

/* `terminal` is the value of TERM. */
Abilities abilities_detect(const Preferences *preferences, const char *terminal);

/* Opens the terminal that standard output goes to, and takes over the signals for good. */
bool tty_open(bool may_suspend);

/* Keys come singly and unechoed, until tty_restore. */
void tty_make_raw(void);
void tty_restore(void);
/* What a crash should write to put the screen right. It takes the bytes over. */
void tty_set_teardown(Buffer bytes);

/* The device's size, up to SCREEN_MOST_CELLS. Leaves both unchanged if that is not known. */
void tty_size(int *width, int *height);
/* Bytes a second, if this is a slow serial line; else INFINITY. */
double tty_line_rate(void);

/* What a wait ended with. */
typedef struct {
    char bytes[256];
    size_t count;
    int signal; /* or 0. A terminal that has gone gives SIGHUP, even if the system sends none. */
} TtyInput;

/* Waits for input, a signal, or if `writing` for room to write. `seconds` may be INFINITY. */
TtyInput tty_wait(double seconds, bool writing);
/* Never blocks. It removes what it wrote from the front of `pending`. */
void tty_write(Buffer *pending);

bool tty_is_suspend_key(uint32_t key);
/* Stops the process, or as Ctrl-Z would its whole group, and returns when it is continued. */
void tty_suspend(bool whole_group);

#endif
