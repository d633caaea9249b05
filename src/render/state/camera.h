/* Maps the world onto part of the screen. A cell is taken to be twice as tall as it is wide. */
#ifndef RENDER_STATE_CAMERA_H
#define RENDER_STATE_CAMERA_H

#include "render/screen/screen.h"
#include "scene/model/model.h"

typedef struct {
    Area area;
    Vec centre;   /* the world's point at the middle of the area */
    double scale; /* columns for each metre */
} Camera;

/* Shows all of `view`, as large as it will go. */
Camera camera_fit(Rect view, Area area);

/* In columns and rows, with fractions; rows count downward. */
static inline Vec camera_to_screen(const Camera *camera, Vec point)
{
    return (Vec){camera->area.left + camera->area.width / 2.0 +
                     (point.x - camera->centre.x) * camera->scale,
                 camera->area.top + camera->area.height / 2.0 -
                     (point.y - camera->centre.y) * camera->scale / 2};
}

Vec camera_to_world(const Camera *camera, Vec place);

/* Shows more or less of the world, and moves nothing on the screen. */
void camera_set_area(Camera *camera, Area area);

/* Draws back, if it must, to keep `reach` in view. */
void camera_widen(Camera *camera, Rect reach);

#endif
