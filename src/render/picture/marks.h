/* Draws the scene's marks. */
#ifndef RENDER_PICTURE_MARKS_H
#define RENDER_PICTURE_MARKS_H

#include "render/picture/picture.h"

/* The shaded ones lie behind everything else, and the arrows in front of the balls. */
typedef enum { MARKS_SHADED, MARKS_LINES, MARKS_ARROWS } MarkLayer;

void marks_draw(Picture *picture, MarkLayer layer);

#endif
