/* How long an island's series holds: until its last terms matter, or until a switch, as when a
 * string goes slack, a slip stops, or a ball leaves its wall. */
#ifndef PHYSICS_SERIES_STEP_H
#define PHYSICS_SERIES_STEP_H

#include "physics/forces/formulas.h"
#include "physics/series/island.h"

typedef struct {
    double reach;         /* the share of the series' span over which it is right to rounding */
    double used;          /* the share of that before the first switch */
    CaromFormula limiter; /* the formula that ends the step, or 0 */
} SeriesStep;

/* Works out the series, and how long it holds. */
SeriesStep step_find(Island *island);
/* Whether that has shown its start to be wrong, and has mended it: a comparison was on the wrong
 * side, or a potential had missed an impulse. A potential that has jumped stops the world. */
bool step_must_repeat(Island *island, SeriesStep step);
/* False if the clock cannot take so short a step, which stops the world if a formula is the cause.
 */
bool step_can_be_taken(Island *island, SeriesStep *step);

/* What the last terms may add to a step: as a share of a ball's radius or its travel, of a switch,
 * and of the loss or a constraint's force. */
#define TRUNCATION 1e-16
#define SWITCH_TRUNCATION 1e-13
#define FORCE_TRUNCATION 1e-11

/* A series that holds over less than this share of its span is near to overflowing, and is worked
 * out again. */
#define LEAST_REACH 1e-6
enum { MOST_RESCALINGS = 20 };

/* The sizes of the terms of some bodies' accelerations, with the scales of their motion. */
typedef struct {
    double size[ORDER];
    double span, speed, radius;
} Accelerations;

/* Lowers a reach where the last terms of the positions would allow too much. */
double step_reach_of_accelerations(const Accelerations *accelerations, double reach);
/* Lowers a reach until a series' last terms are within `floor`, or that share of its first ones. */
double step_reach_of(const Polynomial *series, double floor, double share, double reach);
/* Does that for each switch. */
void step_fit_switches(const Expansion *series, SeriesStep *step);
/* Ends a step at the first of the switches, and shortens it until the series of
 * the formulas hold. */
void step_shorten(Expansion *series, const MotionScales *scales, SeriesStep *step);

/* Where a root reaches zero, the steps shrink without end and never pass it. So one that a formula
 * has made shorter than a tick becomes a whole tick, over which the formulas are held at their
 * values. That is right if they are bounded. This says whether the step is of that kind. */
bool step_is_stalled(const Expansion *series, SeriesStep step);

/* The time in which the clock, and a place that moves at this speed, change by more than noise. */
static inline double step_tick(const Space *space, double place, double speed)
{
    return 8 * PRODUCT_NOISE *
           (space->now + fabs(space->start_time) + (speed > 0 ? place / speed : 0));
}

/* Each member must have a path to be filled in. */
void paths_store(Island *island, SeriesStep step);

#endif
