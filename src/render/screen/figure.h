/* A figure keeps the true shapes behind a screen's characters, as elements of SVG. Places are in
 * columns and rows, and a radius is in columns. With no figure, these functions do nothing. */
#ifndef RENDER_SCREEN_FIGURE_H
#define RENDER_SCREEN_FIGURE_H

#include "scene/data/scene.h"

/* A cell's size in SVG units, which are fine enough for integer coordinates. */
enum { SVG_CELL_WIDTH = 20, SVG_CELL_HEIGHT = 40 };

typedef enum {
    STROKE_THIN,
    STROKE_TRAIL, /* lighter */
    STROKE_FAINT, /* lighter still */
    STROKE_DOTTED,
    STROKE_DASHED,
    STROKE_THICK,
    STROKE_CURVE, /* of a graph */
    STROKE_WALL,
    STROKE_PISTON,
    STROKE_COUNT
} Stroke;

typedef struct {
    long width;
    const char *dashes; /* an attribute, or empty */
} FigureLine;

typedef struct {
    Buffer elements; /* one to a line */
    Rect clip;
    /* The latest path, which shapes of the same colour and line may join. */
    size_t path_end, path_count;
    Colour colour;
    FigureLine line;
    Vec last_point;
} Figure;

/* Clips all later shapes to this rectangle. Returns the figure. */
Figure *figure_clip(Figure *figure, Rect clip);

void figure_line(Figure *figure, Vec from, Vec to, Stroke stroke, Colour colour);
void figure_arrow(Figure *figure, Vec from, Vec to, Stroke stroke, Colour colour);
void figure_disc(Figure *figure, Vec centre, double radius, Colour colour);
void figure_ring(Figure *figure, Vec centre, double radius, Stroke stroke, Colour colour);
void figure_polygon(Figure *figure, const Vec *corners, size_t count, Colour colour,
                    double opacity);
/* A white rectangle, which may have a grey border. */
void figure_blank(Figure *figure, Rect rect, bool has_border);

typedef enum {
    TEXT_PLAIN = 0,
    TEXT_BOLD = 1,
    TEXT_WHITE = 2,
    TEXT_OUTLINED = 4, /* in white, which breaks any line behind it */
} TextStyle;

void figure_text(Figure *figure, Vec centre, const char *text, Colour colour, TextStyle style);

#endif
