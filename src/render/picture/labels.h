/* The names on the balls. */
#ifndef RENDER_PICTURE_LABELS_H
#define RENDER_PICTURE_LABELS_H

#include "render/picture/picture.h"

/* Labels the selected ball, those in an impact and, unless there are many, those with names. */
void labels_add(Picture *picture);

#endif
