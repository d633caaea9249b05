/* Draws shapes on part of the screen in one of the glyph sets. Places are in columns and rows with
 * fractions, as the camera gives them, and may lie any distance outside the area. */
#ifndef RENDER_CANVAS_H
#define RENDER_CANVAS_H

#include "render/screen.h"

typedef struct {
    Screen *screen;
    Area area;
    Glyphs glyphs;
} Canvas;

typedef enum { STROKE_SOLID, STROKE_DOTTED } Stroke;

/* False if the place is outside the area. */
static inline bool canvas_locate(const Canvas *canvas, Vec place, int *column, int *row)
{
    const Area area = canvas->area;
    if (!(place.x >= area.left && place.x < area.left + area.width && place.y >= area.top &&
          place.y < area.top + area.height))
        return false;
    *column = (int)place.x;
    *row = (int)place.y;
    return true;
}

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

void canvas_mark(const Canvas *canvas, Vec place, uint32_t character, Pen pen);
/* Starts at the place, moved left if it would run over the edge. */
void canvas_text(const Canvas *canvas, Vec place, const char *text, Pen pen);

#endif
