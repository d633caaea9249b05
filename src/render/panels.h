/* The panels of numbers and charts beside the picture. */
#ifndef RENDER_PANELS_H
#define RENDER_PANELS_H

#include "render/subject.h"

enum { PANEL_COUNT = SHOW_COUNT - SHOW_BALL };

/* Stacks the panels that are switched on. `priority` lists every panel: when they do not all fit,
 * the earlier ones are drawn. */
void panels_draw(Screen *screen, Area area, const Subject *subject, const Show *priority);

static inline bool any_panel_is_shown(ShowSet shown)
{
    return shown >> SHOW_BALL != 0;
}

#endif
