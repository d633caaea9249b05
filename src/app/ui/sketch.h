/* Dotted outlines of what the user is about to add or move. */
#ifndef APP_UI_SKETCH_H
#define APP_UI_SKETCH_H

#include "app/state/state.h"
#include "render/state/camera.h"

void sketch_draw(const App *app, const Camera *camera, Screen *screen);

#endif
