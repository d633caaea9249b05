/* Part of the screen, to be drawn on in one of the glyph sets. Places are in columns and rows with
 * fractions, and may lie any distance outside the area. */
#ifndef RENDER_CANVAS_CANVAS_H
#define RENDER_CANVAS_CANVAS_H

#include "render/canvas/raster.h"

typedef struct {
    Screen *screen;
    Area area;
    Glyphs glyphs;
    Raster *raster; /* takes the solid shapes, which then lie over the thin ones; or NULL */
    bool is_figure; /* every shape goes to the screen's figure too */
} Canvas;

/* For thin shapes and text alone. */
static inline Canvas canvas_of(Screen *screen, Area area, Glyphs glyphs)
{
    return (Canvas){screen, area, glyphs, NULL, screen->figure != NULL};
}

/* For solid shapes too, which reach the screen when it is finished. Text should come after that. */
Canvas canvas_begin(Screen *screen, Area area, Glyphs glyphs);
void canvas_finish(Canvas *canvas);

/* NULL if there is none. */
static inline Figure *canvas_figure(const Canvas *canvas)
{
    return canvas->is_figure ? screen_figure(canvas->screen, canvas->area) : NULL;
}

static inline bool is_braille(uint32_t character)
{
    return (character & ~0xFFU) == BRAILLE_BLANK;
}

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

Rect bounds_of(const Vec *points, size_t count);

/* The unit vector at an angle in radians. */
static inline Vec direction_at(double angle)
{
    return (Vec){cos(angle), sin(angle)};
}

static inline bool canvas_holds(const Canvas *canvas, Vec place)
{
    const Area area = canvas->area;
    return place.x >= area.left && place.x < area_right(area) && place.y >= area.top &&
           place.y < area_bottom(area);
}

/* The nearest place that it holds. */
static inline Vec canvas_nearest(const Canvas *canvas, Vec place)
{
    return (Vec){clamp(place.x, canvas->area.left, area_right(canvas->area) - 0.01),
                 clamp(place.y, canvas->area.top, area_bottom(canvas->area) - 0.01)};
}

/* The cell at a place that the canvas holds. */
static inline const ScreenCell *canvas_cell(const Canvas *canvas, Vec place)
{
    return screen_cell(canvas->screen, (int)place.x, (int)place.y);
}

/* A character that stands for a point, and stays on top. A figure has a disc for it. */
void canvas_point(const Canvas *canvas, Vec place, double radius, uint32_t character,
                  Colour colour);
/* Passes behind what is on top. */
void canvas_mark(const Canvas *canvas, Vec place, uint32_t character, Pen pen);
/* Starts at the place, moved left if it would run over the edge. */
void canvas_text(const Canvas *canvas, Vec place, const char *text, Pen pen);

/* One row of cells. A figure has the text at its true centre instead. */
void canvas_label(const Canvas *canvas, Area cells, Vec centre, const char *text, Pen pen);

/* One of < > ^ v, for a direction on the screen. */
uint32_t ascii_pointer(Vec direction);

void canvas_dot(const Canvas *canvas, Vec place, Colour colour);
/* A few dots, which stand out from a line. */
void canvas_spot(const Canvas *canvas, Vec place, Colour colour);

void canvas_line(const Canvas *canvas, Vec from, Vec to, Stroke stroke, Colour colour);
/* Characters along a line, taken from `signs` in turn. A figure does not get them. */
void canvas_signs(const Canvas *canvas, Vec from, Vec to, const char *signs, Colour colour);
/* Its length is never padded, so that two can be compared. Only a thin one has a filled head. */
void canvas_arrow(const Canvas *canvas, Vec from, Vec to, Stroke stroke, Colour colour);

/* A radius is in columns. */
void canvas_disc(const Canvas *canvas, Vec centre, double radius, Colour colour);
/* A disc that stands out however small it is. */
void canvas_ball(const Canvas *canvas, Vec centre, double radius, Colour colour);
/* The angles are in radians, anticlockwise from the right. */
void canvas_arc(const Canvas *canvas, Vec centre, double radius, double start, double sweep,
                Stroke stroke, Colour colour);
void canvas_ring(const Canvas *canvas, Vec centre, double radius, Stroke stroke, Colour colour);
/* `up` is the normal of one side, as the eye sees it. */
void canvas_square(const Canvas *canvas, Vec centre, double radius, Vec up, Colour colour);
void canvas_rectangle(const Canvas *canvas, Rect rect, Colour colour);
/* A faint fill, for a polygon of any shape. */
void canvas_shade(const Canvas *canvas, const Vec *corners, size_t count, Colour colour);

/* Labels are placed last, each as near to what it names as it can be without covering anything. */
typedef struct {
    Line text;
    Pen pen;
    Vec anchor;
    Vec way;          /* in which it would best lie from there, as seen; zero for on it */
    double clearance; /* in columns, around the anchor */
    Area area;        /* once it is placed */
} Tag;

typedef ARRAY(Tag) Tags;

/* Does nothing if there are too many. */
void tags_add(Tags *tags, const char *text, Pen pen, Vec anchor, Vec way, double clearance);
/* Whether there is room for it inside a body of this radius, in columns. */
bool tag_fits_in(const Canvas *canvas, const char *text, double radius);
/* Draws them, and frees them. */
void tags_draw(Tags *tags, const Canvas *canvas);

#endif
