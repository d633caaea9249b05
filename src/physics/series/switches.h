/* How long an island's series holds: until its last terms matter, or until a switch, as when a
 * string goes slack, a slip stops, or a ball leaves its wall. */
#ifndef PHYSICS_SERIES_SWITCHES_H
#define PHYSICS_SERIES_SWITCHES_H

#include "physics/series/island.h"

typedef struct {
    double reach; /* the share of the series' span over which it is right to rounding */
    double used;  /* the share of that before the first switch */
} SeriesStep;

/* Works out the series, and how long it holds. False if the clock cannot take so short a step. */
bool switches_find_step(Island *island, SeriesStep *step);

#endif
