/* Draws the walls, pegs and pistons, and the links. */
#ifndef RENDER_SCENERY_H
#define RENDER_SCENERY_H

#include "render/picture.h"

void scenery_draw_walls(const Picture *picture);
void scenery_draw_links(const Picture *picture);

/* By the numbers that erase them: the walls, and then the links. */
void scenery_draw_numbers(const Picture *picture);

#endif
