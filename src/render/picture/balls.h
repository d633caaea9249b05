/* Draws the balls, as discs, as blocks, or as the shading of a crowd. */
#ifndef RENDER_PICTURE_BALLS_H
#define RENDER_PICTURE_BALLS_H

#include "render/picture/picture.h"

/* Shades the specks if there are too many to draw. Returns whether it has. */
bool balls_draw_crowd(const Picture *picture);
void balls_draw(const Picture *picture, bool with_specks);

#endif
