/* What the mouse can drag: the sliders of the parameters, and the time bar. */
#ifndef RENDER_PANELS_CONTROLS_H
#define RENDER_PANELS_CONTROLS_H

#include "render/state/state.h"

void sliders_draw(Screen *screen, Area frame, const RenderState *state);

int sliders_rows(const RenderState *state);

/* The parameter whose row a cell of the panel is in, and the value there. False if there is none.
 */
bool sliders_hit(Area frame, const Scene *scene, size_t in_hand, Vec place, size_t *parameter,
                 double *value);

/* `steps` are the times at which those of a lesson were reached. */
void time_bar_draw(Screen *screen, Area row, const RenderState *state, const double *steps,
                   size_t step_count);

/* The time under a column. */
double time_bar_time(Area row, const Model *model, const Trace *trace, int column);

#endif
