/* Part of the screen, to be drawn on in one of the glyph sets, and the labels on it. Places are in
 * columns and rows with fractions, and may lie any distance outside the area. */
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

/* A direction or a distance on the screen as the eye sees it, in columns both ways; and back. */
static inline Vec as_seen(Vec span)
{
    return (Vec){span.x, 2 * span.y};
}

static inline Vec in_cells(Vec seen)
{
    return (Vec){seen.x, seen.y / 2};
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

/* In plain ASCII, a glyph's shape has to stand in for resolution. */

/* The ends must be near the canvas's area. With no `glyph`, its own follow its slope. */
void ascii_line(const Canvas *canvas, Vec from, Vec to, char glyph, Pen pen);

/* The radius is in columns. */
void ascii_ball(const Canvas *canvas, Vec centre, double radius, Pen pen);

/* One of < > ^ v, for a direction on the screen. */
uint32_t ascii_pointer(Vec direction);

/* Labels are placed last, each as near to what it names as it can be without covering anything. */
enum { MOST_TAGS = 160 };

typedef struct {
    char text[96];
    Pen pen;
    Vec anchor;
    Vec way; /* in which it would best lie from there, as the eye sees it; zero for on it */
    double clearance; /* in columns, around the anchor */
    Area area;        /* once it is placed */
    Vec centre;       /* of that, before it was rounded to cells */
} Tag;

typedef struct {
    Tag items[MOST_TAGS];
    size_t count;
} Tags;

/* Does nothing if there are too many. */
void tags_add(Tags *tags, const char *text, Pen pen, Vec anchor, Vec way, double clearance);

/* Whether there is room for it inside a body of this radius, in columns. */
bool tag_fits_in(const Canvas *canvas, const char *text, double radius);

void tags_draw(Tags *tags, const Canvas *canvas);

#endif
