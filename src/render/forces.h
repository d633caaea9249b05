/* The forces on a ball as they are shown, and the panel with its free-body diagram. */
#ifndef RENDER_FORCES_H
#define RENDER_FORCES_H

#include "render/subject.h"

enum { MOST_SHOWN_FORCES = 10 };

typedef struct {
    const char *symbol, *name;
    Colour colour;
    Vec force;
} ShownForce;

typedef struct {
    ShownForce forces[MOST_SHOWN_FORCES]; /* the last may be the sum of many */
    size_t count;
    double largest;
    Vec net;
} FreeBody;

FreeBody forces_on(const Subject *subject, size_t index);

void forces_draw_panel(Screen *screen, Area frame, const Subject *subject);

#endif
