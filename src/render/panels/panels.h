/* The numbers and charts beside the picture, and the controls that the mouse can drag. */
#ifndef RENDER_PANELS_PANELS_H
#define RENDER_PANELS_PANELS_H

#include "render/state/state.h"

typedef struct {
    Show show;
    int least_height, most_height; /* the second is 0 if it has no use for more */
    int least_width, most_width;
    bool uses_trace, needs_ball;
    bool can_hide_outcome; /* otherwise it is covered while the class predicts an impact */
    bool is_graph;         /* so that it gains by any width, and can have the whole screen */
    int (*rows)(const RenderState *state); /* takes the place of the least height; or NULL */
    void (*draw)(Screen *screen, Area frame, const RenderState *state);
} Panel;

/* NULL if the Show is only an overlay. */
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

/* A panel whose frame has no height is not on view. */
typedef struct {
    Area frames[SHOW_COUNT];
    Area rest;     /* under the last panel */
    int missing;   /* how many had no room */
    Show left_out; /* one of those */
} PanelLayout;

/* Puts them side by side if they fit so, and otherwise one above the other. `priority` lists every
 * Show: when they do not all fit, the earlier ones get a place. */
void panels_place(PanelLayout *layout, Area area, const PanelSizes *sizes, ShowSet panels,
                  const Show *priority);

void panels_draw(Screen *screen, const PanelLayout *layout, const RenderState *state);

/* The parameter whose row a cell of the panel is in, and the value there; or false. */
bool sliders_hit(Area frame, const Scene *scene, size_t chosen, Vec place, size_t *parameter,
                 double *value);

/* `steps` are the times at which the steps of a lesson were reached. */
void time_bar_draw(Screen *screen, Area row, const RenderState *state, const double *steps,
                   size_t step_count);

/* The time under a column. */
double time_bar_time(Area row, const Model *model, const Trace *trace, int column);

/* The rows that large digits need on a screen of this height. */
int large_digits_height(int screen_height, Glyphs glyphs);

/* The number is large, and its name and unit stand on either side as ordinary text. */
void large_digits_draw(Screen *screen, Area area, const char *name, const char *number_and_unit);

/* The impact card, which has the velocities before and after. */
enum { CARD_HEIGHT = 9 };
void card_draw(Screen *screen, Area frame, const RenderState *state);

/* For the table of panels. Each draws its own frame. */
void draw_ball_panel(Screen *screen, Area frame, const RenderState *state);
void draw_totals(Screen *screen, Area frame, const RenderState *state);
int totals_rows(const RenderState *state);
void draw_pressure(Screen *screen, Area frame, const RenderState *state);
void draw_momenta(Screen *screen, Area frame, const RenderState *state);
void draw_histogram(Screen *screen, Area frame, const RenderState *state);
void draw_energy(Screen *screen, Area frame, const RenderState *state);
int energy_rows(const RenderState *state);
void draw_forces(Screen *screen, Area frame, const RenderState *state);
int forces_rows(const RenderState *state);

#endif
