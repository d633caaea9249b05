/* Draws the springs, rods and strings. */
#ifndef RENDER_PICTURE_LINKS_H
#define RENDER_PICTURE_LINKS_H

#include "render/picture/picture.h"

void links_draw(const Picture *picture);
/* The rims of the balls that are movable pulleys. */
void links_draw_wheels(const Picture *picture);

#endif
