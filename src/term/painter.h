/* Turns screens into bytes for the terminal.
 *
 * Curses writes into a pipe and not to the terminal. That way the bytes can be counted and paced,
 * and a terminal that is not reading can never block the program. */
#ifndef TERM_PAINTER_H
#define TERM_PAINTER_H

#include "render/screen/screen.h"

typedef struct Painter Painter;

/* An unknown type of terminal is taken for a common one. NULL, with the reason in `why`, if this
 * one cannot move its cursor. */
Painter *painter_create(const char *terminal, bool wants_colour, const char **why);
void painter_destroy(Painter *painter);

/* What is written to this, curses reads as keys. */
int painter_feed(const Painter *painter);

bool painter_has_colour(const Painter *painter);
bool painter_has_many_colours(const Painter *painter);
/* Suits the colours to a background of 0xRRGGBB. */
void painter_set_background(Painter *painter, int rgb);
bool painter_has_unicode(void);
/* Without this, a report of the mouse would arrive as keys. */
bool painter_has_mouse(const Painter *painter);
/* What makes the terminal report its cursor, or NULL. */
const char *painter_question(const Painter *painter);
/* The size in the terminal's description, for a line that does not know its own. */
void painter_usual_size(const Painter *painter, int *width, int *height);

/* Call this with each new screen: rows that the last one got through may differ again. */
void painter_start_over(Painter *painter);

/* Each of these appends to `out`. */

/* Takes the screen over, blank, at this size. */
void painter_enter(Painter *painter, int width, int height, Buffer *out);
/* Gives the screen back. */
void painter_leave(Painter *painter, Buffer *out);
/* Sends rows that differ from what the terminal has, those from `urgent_row` down first, until
 * about `most_bytes` have gone. Returns whether the terminal then has the whole screen. */
bool painter_paint(Painter *painter, const Screen *screen, bool in_colour, int urgent_row,
                   size_t most_bytes, Buffer *out);

#endif
