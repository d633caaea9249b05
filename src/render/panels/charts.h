/* The panels that are drawings. Each frames itself. */
#ifndef RENDER_PANELS_CHARTS_H
#define RENDER_PANELS_CHARTS_H

#include "render/subject/subject.h"

void chart_momenta(Screen *screen, Area frame, const Subject *subject);
void chart_histogram(Screen *screen, Area frame, const Subject *subject);

#endif
