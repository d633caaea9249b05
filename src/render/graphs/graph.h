/* A graph: curves with their axes and their legend. Curves of different units get axes of their
 * own, one above the other. */
#ifndef RENDER_GRAPHS_GRAPH_H
#define RENDER_GRAPHS_GRAPH_H

#include "render/canvas/canvas.h"

/* The least height leaves eight rows between the legend and the numbers on the x axis. */
enum { GRAPH_MOST_CURVES = 8, GRAPH_LEAST_HEIGHT = 10 };

/* A point stands for the stretch since the one before, in which the value has run from `low` to
 * `high`. A y of NAN breaks the curve. */
typedef struct {
    double x, y, low, high;
} GraphPoint;

typedef ARRAY(GraphPoint) PointList;

typedef struct {
    Stroke stroke;
    Colour colour;
    const char *sign; /* that it is drawn with in ASCII */
} LineStyle;

typedef struct {
    Line label;
    const char *unit;
    PointList points;
    size_t future;     /* how many of them come after the present, and are faint */
    PointList earlier; /* of the run before a parameter was changed */
    PointList data;    /* measurements, whose `low` and `high` are the ends of their error bars */
    bool is_residual;  /* so that it has a low subplot of its own */
    Vec marker;        /* of the present, or NAN */
    bool is_shaded;    /* down to zero */
    LineStyle style;
} Curve;

typedef struct {
    Canvas canvas; /* the whole of its frame */
    Line title;    /* above the legend, or empty */
    Line footnote;
    Curve curves[GRAPH_MOST_CURVES];
    size_t count;
    Line x_label; /* empty for the time */
    const char *x_unit;
    Interval x_range, y_range; /* one that is empty is fitted to the points */
    bool is_square; /* its axes share one scale if there is room, so that a circle is round */
    double cursor;  /* an x, or NAN */
} Graph;

static inline Graph graph_begin(Screen *screen, Area frame, Glyphs glyphs)
{
    return (Graph){canvas_of(screen, frame, glyphs), .x_unit = "s", .cursor = NAN};
}

/* The curve gets the next style in turn. */
Curve *graph_add_curve(Graph *graph, Line label, const char *unit);

static inline void graph_add_point(PointList *points, double x, double y)
{
    ARRAY_PUSH(*points, ((GraphPoint){x, y, y, y}));
}

/* Draws it, and frees its points. */
void graph_finish(Graph *graph);

#endif
