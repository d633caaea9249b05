/* The panel with the free-body diagram. */
#ifndef RENDER_PANELS_FORCES_H
#define RENDER_PANELS_FORCES_H

#include "render/subject/subject.h"

void forces_draw_panel(Screen *screen, Area frame, const Subject *subject);

int forces_rows(const Subject *subject);

#endif
