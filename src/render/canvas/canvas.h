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

/* A canvas for lines and text only. */
static inline Canvas canvas_of(Screen *screen, Area area, Glyphs glyphs)
{
    return (Canvas){screen, area, glyphs, NULL, screen->figure != NULL};
}

/* A canvas for solid shapes too. They reach the screen at canvas_finish, so draw text after it. */
Canvas canvas_begin(Screen *screen, Area area, Glyphs glyphs);
void canvas_finish(Canvas *canvas);

/* The figure that its shapes go to, or NULL. */
static inline Figure *canvas_figure(const Canvas *canvas)
{
    return canvas->is_figure ? screen_figure(canvas->screen, canvas->area) : NULL;
}

static inline bool is_braille(uint32_t character)
{
    return (character & ~0xFFU) == BRAILLE_BLANK;
}

static inline bool canvas_has_braille(const Canvas *canvas)
{
    return canvas->glyphs >= GLYPHS_BRAILLE;
}

/* A cell is twice as tall as wide. These convert a vector to columns on both axes, and back. */
static inline Vec in_columns(Vec span)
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

/* The nearest place that is inside the canvas. */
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
/* A character that does not replace one with STYLE_ON_TOP. */
void canvas_mark(const Canvas *canvas, Vec place, uint32_t character, Pen pen);
/* Starts at the place, moved left if it would run over the edge. */
void canvas_text(const Canvas *canvas, Vec place, const char *text, Pen pen);

/* Text in one row of cells. A figure has it at `centre` instead. */
void canvas_label(const Canvas *canvas, Area cells, Vec centre, const char *text, Pen pen);

/* One of < > ^ v, for a direction on the screen. */
uint32_t ascii_pointer(Vec direction);

void canvas_dot(const Canvas *canvas, Vec place, Colour colour);
/* A few dots, which stand out from a line. */
void canvas_spot(const Canvas *canvas, Vec place, Colour colour);

void canvas_line(const Canvas *canvas, Vec from, Vec to, Stroke stroke, Colour colour);
/* Characters along a line, taken from `signs` in turn. A figure does not get them. */
void canvas_signs(const Canvas *canvas, Vec from, Vec to, const char *signs, Colour colour);
/* An arrow's length is true to scale, so that two can be compared. STROKE_THIN fills its head. */
void canvas_arrow(const Canvas *canvas, Vec from, Vec to, Stroke stroke, Colour colour);

/* A radius is in columns. */
void canvas_disc(const Canvas *canvas, Vec centre, double radius, Colour colour);
/* A disc that stands out however small it is. */
void canvas_ball(const Canvas *canvas, Vec centre, double radius, Colour colour);
/* The angles are in radians, anticlockwise from the right. */
void canvas_arc(const Canvas *canvas, Vec centre, double radius, double start, double sweep,
                Stroke stroke, Colour colour);
void canvas_ring(const Canvas *canvas, Vec centre, double radius, Stroke stroke, Colour colour);
/* `up` is the unit normal of one side, in columns on both axes. */
void canvas_square(const Canvas *canvas, Vec centre, double radius, Vec up, Colour colour);
void canvas_rectangle(const Canvas *canvas, Rect rect, Colour colour);
/* A faint fill, for a polygon of any shape. */
void canvas_shade(const Canvas *canvas, const Vec *corners, size_t count, Colour colour);

/* A tag is a label that is placed last, as near to its anchor as it can be without covering much.
 */
typedef struct {
    Line text;
    Pen pen;
    Vec anchor;
    Vec direction;    /* from the anchor that is preferred; zero to lie on it */
    double clearance; /* in columns, around the anchor */
    Area area;        /* once it is placed */
} Tag;

typedef ARRAY(Tag) Tags;

/* Does nothing if there are too many. */
void tags_add(Tags *tags, const char *text, Pen pen, Vec anchor, Vec direction, double clearance);
/* Whether the text fits inside a body of this radius, in columns. */
bool tag_fits_in(const Canvas *canvas, const char *text, double radius);
/* Draws them, and frees them. */
void tags_draw(Tags *tags, const Canvas *canvas);

#endif
