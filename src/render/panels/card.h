/* The impact card: a table of the impact that the clock is stopped at, before and after. */
#ifndef RENDER_PANELS_CARD_H
#define RENDER_PANELS_CARD_H

#include "render/state/state.h"

enum { CARD_HEIGHT = 9 };

void card_draw(Screen *screen, Area area, const RenderState *state);

#endif
