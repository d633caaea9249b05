/* The panel that plots quantities against time, or one against another. */
#ifndef RENDER_PLOT_H
#define RENDER_PLOT_H

#include "render/subject.h"

void plot_draw(Screen *screen, Area frame, const Subject *subject);

#endif
