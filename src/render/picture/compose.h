/* The picture of the world: walls, balls, and the overlays on them. */
#ifndef RENDER_PICTURE_COMPOSE_H
#define RENDER_PICTURE_COMPOSE_H

#include "render/picture/picture.h"

void picture_draw(Screen *screen, const Camera *camera, const RenderState *state);

#endif
