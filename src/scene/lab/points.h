/* A scene's measurements beside its model, as they are drawn and printed. */
#ifndef SCENE_LAB_POINTS_H
#define SCENE_LAB_POINTS_H

#include "base/array.h"
#include "scene/data/terms.h"

enum { MOST_MATCHES = 8 };

/* Values are in the units that the match's own expression gives. */
typedef struct {
    double time;
    double measured; /* NAN for a gap */
    double error;    /* its standard deviation, or NAN if the scene gives none */
    double model;    /* NAN if it has no value, or has not been worked out yet */
} DataPoint;

typedef struct {
    Line label;            /* the model's side, as typed; it is the user's text */
    Expression expression; /* which gives the model's curve; it has no terms if there is no model */
    ARRAY(DataPoint) points; /* one for each of the rows */
    ARRAY(Vec) curve; /* the model against time, where the rows are too few to show its shape */
    double rms;       /* of measured less model; NAN until every row has been worked out */
} MatchedData;

typedef struct {
    double across; /* its time, or its parameter's value */
    size_t index;  /* in the table */
} DataRow;

/* A zeroed one has no matches, and then there is nothing to draw. */
typedef struct {
    MatchedData matches[MOST_MATCHES];
    size_t match_count;
    ARRAY(DataRow) rows; /* those that are kept, in order of `across` */
    Line across_label;   /* such as t; it is the user's text */
    Unit across_unit;
    bool has_run_for_each_row; /* so the model's curve is the line through the points' `model` */
    Line result;               /* of the last fit, like g = 9.07 ± 0.12 m/s², while that holds */
} Measurements;

#endif
