/* Part of the screen, to be drawn on in one of the glyph sets. Places are in columns and rows with
 * fractions, as the camera gives them, and may lie any distance outside the area. */
#ifndef RENDER_CANVAS_CANVAS_H
#define RENDER_CANVAS_CANVAS_H

#include "render/canvas/raster.h"

typedef struct {
    Screen *screen;
    Area area;
    Glyphs glyphs;
    Raster *raster; /* takes the solid shapes, which then lie over the thin ones; or NULL */
    Figure *figure; /* takes every shape too; or NULL */
} Canvas;

/* For thin shapes and text alone. */
static inline Canvas canvas_of(Screen *screen, Area area, Glyphs glyphs)
{
    return (Canvas){screen, area, glyphs, NULL, screen->figure};
}

/* For solid shapes too, which reach the screen when it is finished. Text should come after that. */
Canvas canvas_begin(Screen *screen, Area area, Glyphs glyphs);
void canvas_finish(Canvas *canvas);

/* Gives the shape to the figure, if there is one. Returns a canvas for drawing its cells alone. */
Canvas canvas_record(const Canvas *canvas, FigureShape shape);

/* Whether thin lines are drawn in braille. */
static inline bool canvas_has_braille(const Canvas *canvas)
{
    return canvas->glyphs >= GLYPHS_BRAILLE;
}

static inline bool canvas_is_solid(const Canvas *canvas)
{
    return canvas->glyphs >= GLYPHS_SOLID;
}

/* On a projector the cells are small, and a line of single dots would be lost. */
static inline bool canvas_is_large(const Canvas *canvas)
{
    return canvas->screen->height >= 36 && canvas_is_solid(canvas);
}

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

/* Passes behind what is on top. */
void canvas_mark(const Canvas *canvas, Vec place, uint32_t character, Pen pen);
/* Starts at the place, moved left if it would run over the edge. */
void canvas_text(const Canvas *canvas, Vec place, const char *text, Pen pen);

/* In these cells, which may be outside the area. A figure has it at its true centre instead. */
void canvas_label(const Canvas *canvas, Area cells, Vec centre, const char *text, Pen pen);

#endif
