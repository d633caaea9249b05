/* Chooses the scale of an axis, so that round values fall exactly on cells. */
#ifndef RENDER_GRAPHS_AXIS_H
#define RENDER_GRAPHS_AXIS_H

#include "base/line.h"

typedef struct {
    double low; /* the value at the middle of the first cell */
    double per_cell;
    int cells;
    int first_tick, tick_gap; /* in cells */
    double factor;            /* that the ticks' labels are in units of */
    double unit;              /* that `low` and `per_cell` are in */
} Axis;

/* The gaps are the least and the most cells between ticks. */
Axis axis_fit(double low, double high, int cells, int least_gap, int most_gap);

/* In cells from the middle of the first. */
static inline double axis_place(const Axis *axis, double value)
{
    return (value / axis->unit - axis->low) / axis->per_cell;
}

Line axis_tick_text(const Axis *axis, int cell);
/* Like "Speed (km/s)". */
Line axis_title(const Axis *axis, const char *label, const char *unit);

#endif
