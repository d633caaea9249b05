/* Dots, lines, arrows, bars and circles, in whichever glyph set the canvas has. */
#ifndef RENDER_CANVAS_SHAPES_H
#define RENDER_CANVAS_SHAPES_H

#include "render/canvas/canvas.h"

/* Dots across a cell; there are twice as many down it. ASCII counts as having one. */
static inline int canvas_dots_across(const Canvas *canvas)
{
    return canvas_has_braille(canvas) ? 2 : 1;
}

void canvas_dot(const Canvas *canvas, Vec place, Colour colour);
/* A few dots, which stand out from a line. */
void canvas_spot(const Canvas *canvas, Vec place, Colour colour);

void canvas_line(const Canvas *canvas, Vec from, Vec to, Stroke stroke, Colour colour);
/* Moves the ends to near the area. False if none of the line is in it. */
bool canvas_clip(const Canvas *canvas, Vec *from, Vec *to);

/* Its length is never padded, so that two can be compared. A dashed one has an open head. */
void canvas_styled_arrow(const Canvas *canvas, Vec from, Vec to, Stroke stroke, Colour colour);

static inline void canvas_arrow(const Canvas *canvas, Vec from, Vec to, Colour colour)
{
    canvas_styled_arrow(canvas, from, to, STROKE_THIN, colour);
}

/* A radius is in columns. */
void canvas_disc(const Canvas *canvas, Vec centre, double radius, Colour colour);
/* A disc that stands out however small it is. */
void canvas_ball(const Canvas *canvas, Vec centre, double radius, Colour colour);
void canvas_ring(const Canvas *canvas, Vec centre, double radius, Stroke stroke, Colour colour);
/* `up` is the normal of one side, as the eye sees it. */
void canvas_square(const Canvas *canvas, Vec centre, double radius, Vec up, Colour colour);
void canvas_rectangle(const Canvas *canvas, Rect rect, Colour colour);
/* A faint fill, for a polygon of any shape. */
void canvas_shade(const Canvas *canvas, const Vec *corners, size_t count, Colour colour);

#endif
