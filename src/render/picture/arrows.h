/* The vectors on the balls. */
#ifndef RENDER_PICTURE_ARROWS_H
#define RENDER_PICTURE_ARROWS_H

#include "render/picture/picture.h"

void arrows_draw(Picture *picture);

#endif
