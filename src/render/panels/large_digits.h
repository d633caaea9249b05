/* One readout, large enough for the back of the room. */
#ifndef RENDER_PANELS_LARGE_DIGITS_H
#define RENDER_PANELS_LARGE_DIGITS_H

#include "render/screen/screen.h"

/* The rows that it needs on a screen of this height. */
int large_digits_height(int screen_height, Glyphs glyphs);

/* The number is large, and its name and unit stand on either side as ordinary text. */
void large_digits_draw(Screen *screen, Area area, const char *name, const char *number_and_unit);

#endif
