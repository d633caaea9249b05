/* The table of panels: the numbers and charts beside the picture. */
#ifndef RENDER_PANELS_PANELS_H
#define RENDER_PANELS_PANELS_H

#include "render/subject/subject.h"

typedef struct {
    Show show;
    int least_height, most_height;
    int width;                           /* that it needs beside others */
    int (*rows)(const Subject *subject); /* takes the place of the least height; or NULL */
    bool uses_trace;
    bool can_hide_outcome; /* otherwise it is covered while the class predicts an impact */
    bool is_graph;         /* so that it gains by any width, and can have the whole screen */
    void (*draw)(Screen *screen, Area frame, const Subject *subject);
} Panel;

/* NULL if that is only an overlay. */
const Panel *panel_find(Show show);

bool any_panel_is_shown(ShowSet shown);
bool any_graph_is_shown(ShowSet shown);

/* One that has no height is not on view. */
typedef struct {
    Area frames[SHOW_COUNT];
    Area rest;
    int missing;
    Show left_out; /* one of those */
} PanelLayout;

/* Stacks the panels that are switched on. `priority` lists every Show: when the panels do not all
 * fit, the earlier ones get a place. */
PanelLayout panels_stack(Area area, const Subject *subject, const Show *priority);

/* The least width and height of a row with all of them side by side. */
Area panels_row_size(const Subject *subject);
PanelLayout panels_line_up(Area area, const Subject *subject);

void panels_draw(Screen *screen, const PanelLayout *layout, const Subject *subject);

#endif
