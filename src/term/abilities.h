/* What the user has asked of the terminal, and what the environment says that it can show. */
#ifndef TERM_ABILITIES_H
#define TERM_ABILITIES_H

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

#endif
