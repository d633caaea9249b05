/* A figure: the true shapes behind a screen, kept when that is wanted as a drawing too. Places are
 * in columns and rows, and sizes in columns. */
#ifndef RENDER_SCREEN_FIGURE_H
#define RENDER_SCREEN_FIGURE_H

#include "scene/data/scene.h"

typedef enum {
    STROKE_THIN,
    STROKE_TRAIL, /* lighter */
    STROKE_FAINT, /* lighter still */
    STROKE_DOTTED,
    STROKE_DASHED,
    STROKE_THICK,
    STROKE_CURVE, /* of a graph */
    STROKE_WALL,
    STROKE_PISTON,
    STROKE_COUNT
} Stroke;

typedef enum {
    FIGURE_LINE,
    FIGURE_DISC,
    FIGURE_RING,
    FIGURE_ARROW,
    FIGURE_POLYGON,
    FIGURE_SHADE, /* a polygon that lets what is under it show */
    FIGURE_TEXT,
    FIGURE_FRAME,
    FIGURE_CLIP /* what follows is cut to this rectangle */
} FigureKind;

typedef struct {
    FigureKind kind;
    Stroke stroke;
    Colour colour;
    Vec from, to;        /* the ends, opposite corners, or the centre */
    double radius;       /* of a text, half its width */
    size_t first, count; /* of a polygon's corners, or of a text's bytes */
    bool is_bold, is_inverse;
} FigureShape;

typedef struct {
    ARRAY(FigureShape) shapes;
    ARRAY(Vec) corners;
    Buffer text;
    Rect clip;
    bool failed; /* memory has run out */
} Figure;

static inline void figure_add(Figure *figure, Rect clip, FigureShape shape)
{
    if (!vec_equal(clip.low, figure->clip.low) || !vec_equal(clip.high, figure->clip.high))
        figure->failed |= !ARRAY_PUSH(
            figure->shapes, (FigureShape){FIGURE_CLIP, .from = clip.low, .to = clip.high});
    figure->clip = clip;
    figure->failed |= !ARRAY_PUSH(figure->shapes, shape);
}

static inline void figure_free(Figure *figure)
{
    ARRAY_FREE(figure->shapes);
    ARRAY_FREE(figure->corners);
    buffer_free(&figure->text);
    *figure = (Figure){.failed = false};
}

#endif
