/* The panels that are rows of numbers. Each frames itself. */
#ifndef RENDER_PANELS_READOUTS_H
#define RENDER_PANELS_READOUTS_H

#include "render/subject/subject.h"

void readout_ball(Screen *screen, Area frame, const Subject *subject);
int readout_totals_rows(const Subject *subject);
void readout_totals(Screen *screen, Area frame, const Subject *subject);

#endif
