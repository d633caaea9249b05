/* The panel that sets a gas's pressure beside an ideal one's. */
#ifndef RENDER_PANELS_PRESSURE_H
#define RENDER_PANELS_PRESSURE_H

#include "render/subject/subject.h"

void pressure_draw(Screen *screen, Area frame, const Subject *subject);

#endif
