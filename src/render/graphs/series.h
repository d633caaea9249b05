/* Turns what a trace has kept into the points of a curve. */
#ifndef RENDER_GRAPHS_SERIES_H
#define RENDER_GRAPHS_SERIES_H

#include "render/graphs/graph.h"
#include "render/state/state.h"

/* One of a sample's values. */
typedef struct {
    size_t index;
    bool is_of_focus; /* so that samples of another ball do not count */
} Traced;

/* The times that a graph shows. They grow by leaps, so that the curves hold still in
 * between. */
Interval series_times(const RenderState *state);

/* With so many points across those times. */
void series_over_time(const RenderState *state, Traced value, Interval times, size_t columns,
                      Curve *curve);
void series_against(const RenderState *state, Traced value, Traced against, Interval times,
                    Curve *curve);

typedef struct {
    double value;
    double duration; /* for which there was something to integrate */
} Integral;

/* From a time up to the present. */
Integral series_integral(const RenderState *state, Traced value, double since);

#endif
