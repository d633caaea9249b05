/* The panels that are graphs of a run, and of a ball's potential energy. */
#ifndef RENDER_GRAPHS_PLOT_H
#define RENDER_GRAPHS_PLOT_H

#include "render/graphs/graph.h"
#include "render/state/state.h"

void plot_draw(Screen *screen, Area frame, const RenderState *state);
/* The least that the plot needs: in rows, and as a share of the screen's width. */
int plot_rows(const RenderState *state);
double plot_width_share(const RenderState *state);

/* The position, velocity and acceleration of the ball in focus, on one time axis. */
void motion_draw(Screen *screen, Area frame, const RenderState *state);

/* A bit for each of a sample's values that these draw over time. */
uint32_t plot_values(const Trace *trace, ShowSet shown, Plotted plotted);

void well_draw(Screen *screen, Area frame, const RenderState *state);

/* Fills a curve with so many points of one of a sample's values. */
void series_over_time(const RenderState *state, size_t value, Interval times, size_t columns,
                      Curve *curve);

#endif
