/* The panels that are numbers, and the card with an impact's velocities before and after. */
#ifndef RENDER_PANELS_READOUTS_H
#define RENDER_PANELS_READOUTS_H

#include "render/state/state.h"

void readout_ball(Screen *screen, Area frame, const RenderState *state);
int readout_totals_rows(const RenderState *state);
void readout_totals(Screen *screen, Area frame, const RenderState *state);

void pressure_draw(Screen *screen, Area frame, const RenderState *state);

/* The rows that it needs on a screen of this height. */
int large_digits_height(int screen_height, Glyphs glyphs);

/* The number is large, and its name and unit stand on either side as ordinary text. */
void large_digits_draw(Screen *screen, Area area, const char *name, const char *number_and_unit);

enum { CARD_HEIGHT = 9 };

void card_draw(Screen *screen, Area area, const RenderState *state);

#endif
