/* A graph of traced values, with its axes, ticks, zero line and cursor. */
#ifndef RENDER_GRAPH_H
#define RENDER_GRAPH_H

#include "render/subject.h"

#define AGAINST_TIME SIZE_MAX

typedef struct {
    size_t count;
    size_t values[MOST_CURVES]; /* indices in a sample's */
    const char *units[MOST_CURVES];
    size_t against;        /* another such index, or AGAINST_TIME */
    bool is_of_focus;      /* so that samples of another ball do not count */
    bool shares_time_axis; /* with a graph below, which labels it */
} Graph;

/* Returns the mean of its first curve up to the present, or NAN. */
double graph_draw(Screen *screen, Area area, const Subject *subject, const Graph *graph);

/* Names the curves, each in its own colour and mark, along the top row and if need be the last. */
void graph_legend(Screen *screen, Area area, const Line *labels, size_t count);

#endif
