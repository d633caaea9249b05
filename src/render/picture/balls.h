/* The balls, with their names and their arrows. */
#ifndef RENDER_PICTURE_BALLS_H
#define RENDER_PICTURE_BALLS_H

#include "render/picture/picture.h"

/* Shades the specks if there are too many to draw. Returns whether it has. */
bool balls_draw_crowd(const Picture *picture);
void balls_draw_specks(const Picture *picture);
/* All but the specks. */
void balls_draw(const Picture *picture);

/* Labels the selected ball, those in an impact and, unless there are many, those with names. */
void labels_add(Picture *picture);

void arrows_draw(Picture *picture);

#endif
