/* Turns screens into bytes for the terminal. Curses has one terminal at a time, and so has this.
 *
 * Curses writes into a pipe and not to the terminal. That way the bytes can be counted and paced,
 * and a terminal that is not reading can never block the program. */
#ifndef TERM_PAINTER_H
#define TERM_PAINTER_H

#include "term/tty.h"

/* Adds to the abilities what the terminal's description says. An unknown type of terminal is taken
 * for a common one. Returns NULL, or a sentence that says why it will not do. */
const char *painter_open(const char *terminal, Abilities *abilities);
void painter_close(void);

/* Suits the colours to a background of 0xRRGGBB. */
void painter_set_background(int rgb);

/* Each of these appends to `out`. */

/* Takes the screen over, blank, at this size. */
void painter_enter(int width, int height, Buffer *out);
/* Gives the screen back. */
void painter_leave(Buffer *out);
/* Sends what differs from what the terminal has: the rows from `urgent_row` down, and then those
 * from `row` on until about `most_bytes` have gone. Returns the row to go on from, which is
 * `urgent_row` when there is none. The screen must be of the size that it was entered at. */
int painter_paint(const Screen *screen, int row, int urgent_row, size_t most_bytes, Buffer *out);

#endif
