/* The panels that are drawings. Each frames itself. */
#ifndef RENDER_CHARTS_H
#define RENDER_CHARTS_H

#include "render/subject.h"

void chart_momenta(Screen *screen, Area frame, const Subject *subject);
void chart_histogram(Screen *screen, Area frame, const Subject *subject);
void chart_energy(Screen *screen, Area frame, const Subject *subject);

#endif
