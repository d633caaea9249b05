/* The panels that are graphs. Each frames itself. */
#ifndef RENDER_PLOT_H
#define RENDER_PLOT_H

#include "render/subject.h"

void plot_draw(Screen *screen, Area frame, const Subject *subject);

/* The position, velocity and acceleration of the ball in focus, on one time axis. */
void plot_motion(Screen *screen, Area frame, const Subject *subject);

#endif
