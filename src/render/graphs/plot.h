/* The panels that are graphs of a run. Each frames itself. */
#ifndef RENDER_GRAPHS_PLOT_H
#define RENDER_GRAPHS_PLOT_H

#include "render/subject/subject.h"

void plot_draw(Screen *screen, Area frame, const Subject *subject);
/* The least that it needs. */
int plot_rows(const Subject *subject);

/* The position, velocity and acceleration of the ball in focus, on one time axis. */
void plot_motion(Screen *screen, Area frame, const Subject *subject);

/* A bit for each of a sample's values that these draw over time. */
uint32_t plot_values(const Trace *trace, ShowSet shown, Plotted plotted);

#endif
