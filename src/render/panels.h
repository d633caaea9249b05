/* The table of panels: the numbers and charts beside the picture. */
#ifndef RENDER_PANELS_H
#define RENDER_PANELS_H

#include "render/subject.h"

typedef struct {
    Show show;
    int least_height, most_height;
    bool uses_trace;
    bool can_hide_outcome; /* otherwise it is covered while the class predicts an impact */
    void (*draw)(Screen *screen, Area frame, const Subject *subject);
} Panel;

/* NULL if that is an overlay. */
const Panel *panel_find(Show show);

bool any_panel_is_shown(ShowSet shown);

/* Stacks the panels that are switched on. `priority` lists every Show: when the panels do not all
 * fit, the earlier ones are drawn. */
void panels_draw(Screen *screen, Area area, const Subject *subject, const Show *priority);

#endif
