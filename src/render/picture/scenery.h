/* Draws the walls, pegs, carts and pistons. */
#ifndef RENDER_PICTURE_SCENERY_H
#define RENDER_PICTURE_SCENERY_H

#include "render/picture/picture.h"

void scenery_draw_walls(const Picture *picture);

/* By the numbers that erase them: the walls, and then the links. */
void scenery_draw_numbers(const Picture *picture);

#endif
