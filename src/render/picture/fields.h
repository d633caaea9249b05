/* Draws the fields as textbooks do: arrows for an electric one, and dots or crosses for a magnetic
 * one. */
#ifndef RENDER_PICTURE_FIELDS_H
#define RENDER_PICTURE_FIELDS_H

#include "render/picture/picture.h"

void fields_draw(const Picture *picture);

#endif
