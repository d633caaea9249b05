/* What the environment says about the terminal, the locale and the link. */
#ifndef TERM_ABILITIES_H
#define TERM_ABILITIES_H

#include "term/pacer.h"
#include "term/preferences.h"

typedef struct {
    Glyphs glyphs;     /* the best to use */
    bool has_unicode;  /* else nothing but ASCII may be sent */
    bool line_drawing; /* those characters are one cell wide */
    bool wants_colour;
    PacerSetup pacing; /* all but whether the terminal can be asked */
} Abilities;

/* `terminal` is the value of TERM, and
 * `line_rate` the bytes a second of a slow serial line, or INFINITY. */
Abilities abilities_detect(const Preferences *preferences, const char *terminal, double line_rate);

#endif
