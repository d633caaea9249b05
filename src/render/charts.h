/* The panels that are drawings. Each frames itself. */
#ifndef RENDER_CHARTS_H
#define RENDER_CHARTS_H

#include "render/subject.h"

void chart_momenta(Screen *screen, Area frame, const Subject *subject);
void chart_histogram(Screen *screen, Area frame, const Subject *subject);

/* The two ends of a chart's lower axis and, if there is room between them, the mean. */
void chart_label_axis(Screen *screen, Area row, Line left, Line right, double mean);

#endif
