/* Dots, lines, arrows, bars and circles, in whichever glyph set the canvas has. */
#ifndef RENDER_SHAPES_H
#define RENDER_SHAPES_H

#include "render/canvas.h"

/* Dots across a cell; there are twice as many down it. ASCII counts as having one. */
static inline int canvas_dots_across(const Canvas *canvas)
{
    return canvas_has_braille(canvas) ? 2 : 1;
}

/* A direction or a distance on the screen as the eye sees it, in columns both ways; and back. */
static inline Vec as_seen(Vec span)
{
    return (Vec){span.x, 2 * span.y};
}

static inline Vec in_cells(Vec seen)
{
    return (Vec){seen.x, seen.y / 2};
}

void canvas_dot(const Canvas *canvas, Vec place, Colour colour);
void canvas_line(const Canvas *canvas, Vec from, Vec to, Stroke stroke, Colour colour);
/* One that is too short to have a shaft is lengthened. Returns where its head is. */
Vec canvas_arrow(const Canvas *canvas, Vec from, Vec to, Colour colour);
/* Along one row, between two columns with fractions. */
void canvas_bar(const Canvas *canvas, int row, double from, double to, Colour colour);
/* The radius is in columns. */
void canvas_disc(const Canvas *canvas, Vec centre, double radius, Colour colour);
void canvas_ring(const Canvas *canvas, Vec centre, double radius, Stroke stroke, Colour colour);

#endif
