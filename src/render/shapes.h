/* Dots, lines, arrows and circles, in whichever glyph set the canvas has. */
#ifndef RENDER_SHAPES_H
#define RENDER_SHAPES_H

#include "render/canvas.h"

typedef enum { STROKE_SOLID, STROKE_DOTTED } Stroke;

/* Dots across a cell; there are twice as many down it. ASCII counts as having one. */
static inline int canvas_dots_across(const Canvas *canvas)
{
    return canvas->glyphs == GLYPHS_BRAILLE ? 2 : 1;
}

void canvas_dot(const Canvas *canvas, Vec place, Colour colour);
void canvas_line(const Canvas *canvas, Vec from, Vec to, Stroke stroke, Colour colour);
/* `letter` names the arrow at its tip, unless it is 0. */
void canvas_arrow(const Canvas *canvas, Vec from, Vec to, char letter, Colour colour);
/* The radius is in columns. */
void canvas_disc(const Canvas *canvas, Vec centre, double radius, Colour colour);
void canvas_ring(const Canvas *canvas, Vec centre, double radius, Stroke stroke, Colour colour);

#endif
