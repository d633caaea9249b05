/* The panel of the scene's parameters. */
#ifndef RENDER_PANELS_SLIDERS_H
#define RENDER_PANELS_SLIDERS_H

#include "render/subject/subject.h"

void sliders_draw(Screen *screen, Area frame, const Subject *subject);

int sliders_rows(const Subject *subject);

/* The parameter whose row a cell of the panel is in, and the value there. False if there is none.
 */
bool sliders_hit(Area frame, const Scene *scene, size_t in_hand, Vec place, size_t *parameter,
                 double *value);

#endif
