/* The table of panels: the numbers and charts beside the picture. */
#ifndef RENDER_PANELS_PANELS_H
#define RENDER_PANELS_PANELS_H

#include "render/state/state.h"

typedef struct {
    Show show;
    int least_height, most_height; /* the second is 0 if it has no use for more */
    int least_width, most_width;
    bool uses_trace;
    bool can_hide_outcome; /* otherwise it is covered while the class predicts an impact */
    bool is_graph;         /* so that it gains by any width, and can have the whole screen */
    int (*rows)(const RenderState *state); /* takes the place of the least height; or NULL */
    void (*draw)(Screen *screen, Area frame, const RenderState *state);
} Panel;

/* NULL if that is only an overlay. */
const Panel *panel_find(Show show);

/* Those of a set that are panels, and those that are graphs. */
ShowSet panels_among(ShowSet shown);
ShowSet graphs_among(ShowSet shown);

/* The least width and height of each panel. */
typedef struct {
    Area of[SHOW_COUNT];
} PanelSizes;

/* On a larger screen a graph or a diagram asks for more. */
PanelSizes panels_measure(const RenderState *state, ShowSet panels, Area screen);

/* The least size of some panels, side by side or one above the other. */
Area panels_size(const PanelSizes *sizes, ShowSet panels, bool in_row);

/* One that has no height is not on view. */
typedef struct {
    Area frames[SHOW_COUNT];
    Area rest;
    int missing;
    Show left_out; /* one of those */
} PanelLayout;

/* Puts them side by side if they fit so, and otherwise one above the other. `priority` lists every
 * Show: when they do not all fit, the earlier ones get a place. */
void panels_place(PanelLayout *layout, Area area, const PanelSizes *sizes, ShowSet panels,
                  const Show *priority);

void panels_draw(Screen *screen, const PanelLayout *layout, const RenderState *state);

#endif
