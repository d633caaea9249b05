/* Draws the springs, rods and strings. */
#ifndef RENDER_PICTURE_LINKS_H
#define RENDER_PICTURE_LINKS_H

#include "render/picture/picture.h"

void links_draw(const Picture *picture);

#endif
