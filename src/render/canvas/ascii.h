/* Lines and circles in plain ASCII, where a glyph's shape has to stand in for resolution. */
#ifndef RENDER_CANVAS_ASCII_H
#define RENDER_CANVAS_ASCII_H

#include "render/canvas/canvas.h"

/* The ends must be near the canvas's area. With no `glyph`, its own follow its slope. */
void ascii_line(const Canvas *canvas, Vec from, Vec to, char glyph, Pen pen);

/* The radius is in columns. */
void ascii_ball(const Canvas *canvas, Vec centre, double radius, Pen pen);

/* One of < > ^ v, for a direction on the screen. */
uint32_t ascii_pointer(Vec direction);

#endif
