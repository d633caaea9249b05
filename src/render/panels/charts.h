/* The panels that are drawings. Each frames itself. */
#ifndef RENDER_PANELS_CHARTS_H
#define RENDER_PANELS_CHARTS_H

#include "render/state/state.h"

void chart_momenta(Screen *screen, Area frame, const RenderState *state);
void chart_histogram(Screen *screen, Area frame, const RenderState *state);

void energy_draw(Screen *screen, Area frame, const RenderState *state);
int energy_rows(const RenderState *state);

void forces_draw_panel(Screen *screen, Area frame, const RenderState *state);

int forces_rows(const RenderState *state);

#endif
