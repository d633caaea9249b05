/* Runs a real program on a pseudo-terminal, behind libvterm and a link of any speed. */
#ifndef SUPPORT_TERMINAL_H
#define SUPPORT_TERMINAL_H

#include "base/array.h"
#include "base/text.h"

#include <sys/types.h>
#include <termios.h>
#include <vterm.h>

typedef struct {
    const char
        *command; /* for sh, with TERM=xterm-256color, LANG=C.UTF-8, and the program in $CAROM */
    int width, height;    /* 80x24 if 0 */
    double bits_a_second; /* toward the screen; 0 for no limit */
    double round_trip;
    bool is_mute; /* never replies to a question */
} TerminalSetup;

/* Bytes on their way, in a link that buffers without limit, as sshd nearly does. */
typedef struct {
    Buffer bytes;
    ARRAY(double) arrivals; /* one for each byte */
    size_t delivered;
} Wire;

typedef struct {
    TerminalSetup setup;
    int master, slave;
    pid_t child;
    bool has_ended;
    int status; /* from waitpid */
    struct termios original;
    VTerm *emulator;
    VTermScreen *screen;
    Wire down, up;
    Buffer text;
} Terminal;

/* Starts it in a session of its own, with the terminal as its controlling one. */
bool terminal_open(Terminal *terminal, const char *program, TerminalSetup setup);
void terminal_close(Terminal *terminal);

void terminal_type(Terminal *terminal, const char *keys);
void terminal_resize(Terminal *terminal, int width, int height);
/* Closes the terminal's own end, as a dropped connection does. */
void terminal_hang_up(Terminal *terminal);

/* Carries bytes both ways for a while. */
void terminal_run(Terminal *terminal, double seconds);
/* These carry bytes until it happens, and give up only after a very long time. */
bool terminal_wait_for(Terminal *terminal, const char *text);
bool terminal_wait_for_no(Terminal *terminal, const char *text);
/* That time or a later one, since a busy machine may skip any one reading. */
bool terminal_wait_for_time(Terminal *terminal, double time);
/* For a paused scene that draws on its lowest row. */
bool terminal_wait_for_picture(Terminal *terminal);
bool terminal_wait_for_end(Terminal *terminal);

/* What the screen shows, a line for each row. */
const char *terminal_text(Terminal *terminal);
/* The number after "t=" on the screen, or NAN. */
double terminal_time_shown(Terminal *terminal);
bool terminal_has_colour(const Terminal *terminal);
/* Whether its modes are as they were, and nothing waits to be read by a shell. */
bool terminal_is_sane(Terminal *terminal);

#endif
