/* The walls, pegs, carts and pistons, and the fields as textbooks draw them. */
#ifndef RENDER_PICTURE_SCENERY_H
#define RENDER_PICTURE_SCENERY_H

#include "render/picture/picture.h"

void scenery_draw_walls(const Picture *picture);

/* For those that have been given one, and the signs of charged pegs. */
void scenery_add_labels(Picture *picture);

/* By the numbers that erase them: the walls, and then the links. */
void scenery_draw_numbers(const Picture *picture);

void fields_draw(Picture *picture);

#endif
