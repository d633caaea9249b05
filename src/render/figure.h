/* A figure: the true shapes behind a screen, kept when that is wanted as a drawing too. Places are
 * in columns and rows, and sizes in columns. */
#ifndef RENDER_FIGURE_H
#define RENDER_FIGURE_H

#include "scene/data/scene.h"

typedef enum {
    STROKE_THIN,
    STROKE_DOTTED,
    STROKE_DASHED,
    STROKE_THICK,
    STROKE_CURVE, /* thick too, for one piece of many */
    STROKE_WALL,
    STROKE_PISTON,
    STROKE_COUNT
} Stroke;

typedef enum {
    FIGURE_LINE,
    FIGURE_DISC,
    FIGURE_RING,
    FIGURE_ARROW,
    FIGURE_BAR,
    FIGURE_FRAME,
    FIGURE_CLIP /* what follows is cut to this rectangle */
} FigureKind;

typedef struct {
    FigureKind kind;
    Stroke stroke;
    Colour colour;
    Vec from, to; /* the ends, opposite corners, or the centre */
    double radius;
} FigureShape;

typedef struct {
    ARRAY(FigureShape) shapes;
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

#endif
