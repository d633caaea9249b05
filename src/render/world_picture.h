/* The picture of the world: walls, balls, and the overlays on them. */
#ifndef RENDER_WORLD_PICTURE_H
#define RENDER_WORLD_PICTURE_H

#include "render/picture.h"

void picture_draw(Screen *screen, const Camera *camera, const Subject *subject);

#endif
