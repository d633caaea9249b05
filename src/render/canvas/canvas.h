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

/* A direction or a distance on the screen as the eye sees it, in columns both ways; and back. */
static inline Vec as_seen(Vec span)
{
    return (Vec){span.x, 2 * span.y};
}

static inline Vec in_cells(Vec seen)
{
    return (Vec){seen.x, seen.y / 2};
}

static inline bool canvas_holds(const Canvas *canvas, Vec place)
{
    const Rect bounds = area_bounds(canvas->area);
    return rect_holds(bounds, place) && place.x < bounds.high.x && place.y < bounds.high.y;
}

/* A character that stands for a point, and stays on top. A figure has a disc for it. */
void canvas_point(const Canvas *canvas, Vec place, double radius, uint32_t character,
                  Colour colour);
/* Passes behind what is on top. */
void canvas_mark(const Canvas *canvas, Vec place, uint32_t character, Pen pen);
/* Starts at the place, moved left if it would run over the edge. */
void canvas_text(const Canvas *canvas, Vec place, const char *text, Pen pen);

/* In these cells, which may be outside the area. A figure has it at its true centre instead. */
void canvas_label(const Canvas *canvas, Area cells, Vec centre, const char *text, Pen pen);

/* One of < > ^ v, for a direction on the screen. */
uint32_t ascii_pointer(Vec direction);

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
