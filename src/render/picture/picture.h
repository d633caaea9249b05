/* A picture in the making: what it shows, how that maps to the screen, and where it is drawn. */
#ifndef RENDER_PICTURE_PICTURE_H
#define RENDER_PICTURE_PICTURE_H

#include "render/canvas/canvas.h"
#include "render/canvas/shapes.h"
#include "render/state/camera.h"
#include "render/state/state.h"

typedef struct {
    const RenderState *state;
    const Camera *camera;
    Canvas canvas;
    Vec origin;       /* of the frame of reference, at present */
    Line captions[4]; /* for the top of it */
    size_t caption_count;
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

static inline void picture_caption(Picture *picture, Line text)
{
    if (picture->caption_count < COUNT_OF(picture->captions))
        picture->captions[picture->caption_count++] = text;
}

/* For a label that lies that way from a point of the world. */
static inline void picture_tag(Picture *picture, const char *text, Colour colour, Vec point,
                               Vec way)
{
    tags_add(&picture->tags, text, (Pen){colour, STYLE_BOLD}, picture_place(picture, point),
             (Vec){way.x, -way.y}, 0);
}

/* Where a ball was at a sample, as the present frame of reference sees it. False if that is not
 * known. */
static inline bool picture_past(const Picture *picture, const Trace *trace, double index,
                                size_t ball, Vec *position)
{
    const Scene *scene = picture->state->scene;
    const Sample *sample = trace_sample(trace, index);
    if (!sample || ball >= sample->ball_count ||
        (sample->ball_count > TRACE_BALLS && sample->focus != ball))
        return false;
    /* Balls that have been added since leave the others their indices. */
    if (scene->ball_count - sample->ball_count !=
        scene->last_number[OBJECT_BALL] - sample->last_number)
        return false;
    *position = sample->ball_count > TRACE_BALLS ? sample->focus_position : sample->positions[ball];
    *position = carom_add(*position, carom_sub(picture->origin, sample->origin));
    return !isnan(position->x);
}

#endif
