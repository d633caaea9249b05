/* What a teacher draws on top of the motion. */
#ifndef RENDER_OVERLAYS_H
#define RENDER_OVERLAYS_H

#include "render/picture.h"

/* Trails and strobe marks, and the axes: backdrop.c. */
void overlays_draw_behind(Picture *picture);
void overlays_draw_axes(const Picture *picture);

void overlays_draw_arrows(const Picture *picture);

/* The centre of mass, the collision test and the exact motion. */
void overlays_draw_in_front(Picture *picture);

/* The point of contact and the normal. */
void overlays_mark_impact(Picture *picture);

#endif
