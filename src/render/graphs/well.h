/* The panel with the potential-energy curve of the ball in focus. */
#ifndef RENDER_GRAPHS_WELL_H
#define RENDER_GRAPHS_WELL_H

#include "render/subject/subject.h"

void well_draw(Screen *screen, Area frame, const Subject *subject);

#endif
