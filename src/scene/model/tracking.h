/* How a model's readouts and conditions stand, as plain data that can be copied and saved. */
#ifndef SCENE_MODEL_TRACKING_H
#define SCENE_MODEL_TRACKING_H

#include "scene/data/names.h"
#include "scene/data/statement.h"
#include "scene/model/sampling.h"

/* Moments that differ by this share of the time are one instant. */
#define SAME_TIME 1e-11

/* A maximum, or a whole turn of an angle. */
typedef struct {
    double time, height;
    /* How far it rose from the minimum before it, and the mean time of that rise. Unlike the time
     * of a flat top, that is sharp. Both are NAN if there was no minimum. */
    double rise, rise_time;
} Peak;

/* One more than the most maxima that a cycle can have. */
enum { MOST_PEAKS = 25 };

/* The state of a readout. A zeroed one has seen nothing. */
typedef struct {
    Sizes sizes;
    bool has_value;
    double value, scale; /* of the extreme, the integral or the period */
    double duration;     /* of an integral */
    double taken_at;     /* the time of an extreme, or of the instant that it is just before */
    CurvePoint last;

    /* For a period. These values take in `unwrapped`, so that they don't jump at 180 degrees. */
    double unwrapped, last_wrap;
    int trend;              /* 1 while it rises and -1 while it falls */
    double furthest;        /* that it has gone that way */
    double trough;          /* the last minimum; NAN if there has been none */
    double area;            /* of the value above that minimum, since then */
    Peak turn;              /* at the furthest */
    Peak peaks[MOST_PEAKS]; /* the latest first */
    size_t peak_count;
} ReadoutState;

static inline SamplingAim readout_aim(Summary summary)
{
    return summary == READOUT_MAX ? AIM_MAXIMUM : summary == READOUT_MIN ? AIM_MINIMUM : AIM_SHAPE;
}

void readout_visit(ReadoutState *state, Summary summary, const CurvePoint *sample);
Evaluation readout_value(const ReadoutState *state, Summary summary);

/* The sides' parting and meeting again, as a ball's height does between two bounces. */
typedef struct {
    Sides side;
    double clearance; /* the furthest that they were apart, in units of rounding */
    double start, end;
} Excursion;

/* The state of one comparison. */
typedef struct {
    Sizes sizes;
    Sides sides;
    CurvePoint last;
    bool is_armed;        /* the sides have been clearly apart since they last met */
    double near_since[2]; /* when they came within each of two small distances, or NAN */
    bool is_clean;        /* since then, the difference has shown no rounding */
    double clearance;     /* of the present excursion */
    Excursion excursion;  /* the last that has ended */
    bool is_dying_out;    /* the next excursion to that side may be too small to see */
} ComparisonState;

/* The state of a condition. A zeroed one is at its outset. */
typedef struct {
    ComparisonState comparisons[MOST_COMPARISONS];
    size_t stage; /* the first comparison after the last `then` that has been passed */
    bool is_true;
    bool is_due;          /* it has come true, and its statements are yet to act */
    bool is_spent;        /* it was a `when`, and has acted */
    bool is_endless;      /* it has come true ever faster, until that was lost in rounding */
    bool only_approaches; /* as a falling ball does its terminal speed */
    double nearest;       /* that the sides have come, or 0 if they have had no value */
} ConditionState;

/* Readouts and conditions are followed a window at a time, ahead of the clock. The windows do not
 * depend on when anybody looks, so neither do the results. */
typedef struct {
    bool is_open;
    double start, end;
    double limit;   /* where it would have ended if no condition had come true */
    double longest; /* that an expression which changes fast allows, or 0 for any length */
} Window;

typedef struct {
    ReadoutState now, planned; /* at the window's start and at its end */
} ReadoutPlan;

/* A time through which a condition stays far from changing, unless one of its balls is deflected.
 */
typedef struct {
    Interval times;
    size_t balls[4], ball_count; /* by the world's indices */
} Forecast;

typedef struct {
    Forecast forecast;
    bool is_skipped; /* it cannot change in the open window, so `planned` is not used */
    ConditionState now, planned;
} ConditionPlan;

/* Sums over many bodies, from which the quantities of a fill and of the centre of mass follow. */
typedef struct {
    double count, mass, kinetic, speeds;
    Vec moment, momentum;
} Sums;

/* A quantity of many balls: see expressions/totals.h. */
typedef struct {
    Reference owner;
    Quantity quantity;
    bool is_kept; /* otherwise the rest means nothing */
    Range balls;
    Sums sums;
    double time;   /* of the sums */
    double offset; /* from what the sums give to the true value */
    double scale;
    size_t updates; /* since the last pass over the balls */
} RunningTotal;

/* A zeroed one keeps nothing. Any totals past the most are read in the usual way. */
typedef struct {
    RunningTotal of[8];
    size_t count;
    uint64_t seen; /* for carom_world_deflections */
} RunningTotals;

/* Saving and restoring are one pass over a state's fields, so that they cannot disagree. */
typedef struct {
    Buffer *out;             /* gains the numbers; or NULL to read them */
    const Value *next, *end; /* from those of a `resume` line */
    bool has_failed;         /* they are not such as saving gives */
} Transfer;

void readout_transfer(Transfer *pass, ReadoutState *state, Summary summary);
/* `comparisons` is how many the condition has. */
void condition_transfer(Transfer *pass, ConditionState *state, size_t comparisons);

#endif
