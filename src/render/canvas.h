/* Part of the screen, to be drawn on in one of the glyph sets. Places are in columns and rows with
 * fractions, as the camera gives them, and may lie any distance outside the area. */
#ifndef RENDER_CANVAS_H
#define RENDER_CANVAS_H

#include "render/raster.h"

typedef struct {
    Screen *screen;
    Area area;
    Glyphs glyphs;
    Raster *raster; /* takes the discs and walls of the solid set; or NULL */
} Canvas;

static inline Canvas canvas_of(Screen *screen, Area area, Glyphs glyphs)
{
    return (Canvas){screen, area, glyphs, NULL};
}

/* Whether thin lines are drawn in braille. */
static inline bool canvas_has_braille(const Canvas *canvas)
{
    return canvas->glyphs == GLYPHS_BRAILLE || canvas->glyphs == GLYPHS_SOLID;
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

#endif
