/* The panel that sets a gas's pressure beside an ideal one's. */
#ifndef RENDER_PRESSURE_H
#define RENDER_PRESSURE_H

#include "render/subject.h"

void pressure_draw(Screen *screen, Area frame, const Subject *subject);

#endif
