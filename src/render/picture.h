/* A picture in the making: what it shows, how that maps to the screen, and where it is drawn. */
#ifndef RENDER_PICTURE_H
#define RENDER_PICTURE_H

#include "render/camera.h"
#include "render/shapes.h"
#include "render/subject.h"
#include "render/tags.h"

typedef struct {
    const Subject *subject;
    const Camera *camera;
    Canvas canvas;
    int captions; /* lines of text written at the top so far */
    Tags tags;
} Picture;

static inline Vec picture_place(const Picture *picture, Vec point)
{
    return camera_to_screen(picture->camera, point);
}

static inline void picture_line(const Picture *picture, Vec from, Vec to, Stroke stroke,
                                Colour colour)
{
    canvas_line(&picture->canvas, picture_place(picture, from), picture_place(picture, to), stroke,
                colour);
}

void picture_caption(Picture *picture, Line text);

#endif
