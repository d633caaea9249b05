/* What the user has asked of the terminal. */
#ifndef TERM_PREFERENCES_H
#define TERM_PREFERENCES_H

#include "render/screen/screen.h"

typedef enum { COLOUR_AUTO, COLOUR_ALWAYS, COLOUR_NEVER } ColourChoice;

typedef struct {
    bool glyphs_are_chosen; /* if not, they follow the terminal and the link */
    Glyphs glyphs;
    ColourChoice colour;
    double fps;
    double kilobits; /* a second; 0 if not given */
    bool mouse, kiosk;
} Preferences;

#endif
