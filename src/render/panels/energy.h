/* The panel with a bar for each kind of energy. */
#ifndef RENDER_PANELS_ENERGY_H
#define RENDER_PANELS_ENERGY_H

#include "render/subject/subject.h"

void energy_draw(Screen *screen, Area frame, const Subject *subject);
int energy_rows(const Subject *subject);

#endif
