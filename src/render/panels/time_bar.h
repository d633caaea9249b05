/* The slim line that shows where the clock is, with the impacts, changes and steps marked on it. */
#ifndef RENDER_PANELS_TIME_BAR_H
#define RENDER_PANELS_TIME_BAR_H

#include "render/subject/subject.h"

/* `steps` are the times at which those of a lesson were reached. */
void time_bar_draw(Screen *screen, Area row, const Subject *subject, const double *steps,
                   size_t step_count);

/* The time under a column. */
double time_bar_time(Area row, const Model *model, const Trace *trace, int column);

#endif
