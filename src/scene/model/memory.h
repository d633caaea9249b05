/* What a model remembers of its run: how its readouts and its conditions stand. */
#ifndef SCENE_MODEL_MEMORY_H
#define SCENE_MODEL_MEMORY_H

#include "scene/data/terms.h"
#include "scene/model/survey.h"

/* Moments that differ by this share of the time are one instant. */
#define SAME_TIME 1e-11

/* The largest that each quantity in an expression has been, which sets its rounding. */
typedef struct {
    double of[12]; /* the last serves for any more */
} Sizes;

/* The state of a readout. A zeroed one has seen nothing. */
typedef struct {
    Sizes sizes;
    double least, most, scale;
    double integral, duration;
    SurveyPoint last;
    bool has_value;
    int trend;        /* 1 while it rises and -1 while it falls */
    SurveyPoint turn; /* the furthest that it has gone that way */
    double peaks[2];  /* the times of the last two maxima */
    size_t peak_count;
} ReadoutState;

void gauge_visit(ReadoutState *gauge, const SurveyPoint *point);
Evaluation gauge_read(const ReadoutState *gauge, Summary summary);

/* The state of one comparison. */
typedef struct {
    Sizes sizes;
    Sides sides;
    SurveyPoint last;
    bool is_armed;        /* the sides have been clearly apart since they last met */
    double near_since[2]; /* when they came within each of two small distances, or NAN */
} ComparisonState;

/* The state of a condition. A zeroed one is at its outset. */
typedef struct {
    ComparisonState tracks[MOST_COMPARISONS];
    size_t stage; /* the first comparison after the last `then` that has been passed */
    bool is_true;
    bool is_due;          /* it has come true, and its statements are yet to act */
    bool is_spent;        /* it was a `when`, and has acted */
    bool only_approaches; /* as a falling ball does its terminal speed */
    double nearest;       /* that the sides have come, or 0 if they have had no value */
} ConditionState;

/* Readouts and conditions are followed a window at a time, ahead of the clock. The windows do not
 * depend on when anybody looks, so neither do the results. */
typedef struct {
    bool is_open;
    double start, end;
    double limit; /* where it would have ended if no condition had come true */
} Window;

typedef struct {
    ReadoutState now, planned; /* at the window's start and at its end */
} GaugePlan;

typedef struct {
    ConditionState now, planned;
} WatchPlan;

#endif
