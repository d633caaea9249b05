/* Follows a value through a stretch of smooth motion, and gives its true shape as a run of points:
 * between each point and the next it only rises or only falls. Extremes, integrals and the moments
 * of conditions all come from these. */
#ifndef SCENE_MODEL_SURVEY_H
#define SCENE_MODEL_SURVEY_H

#include "scene/model/sampling.h"

typedef struct {
    double time;
    Evaluation at;
    double slope; /* about the size of its rate of change */
    double area;  /* the integral since the last point that had one */
    bool is_jump; /* it need not join up with the point before */
} SurveyPoint;

typedef struct {
    Evaluation (*evaluate)(void *context, double time);
    void (*visit)(void *context, const SurveyPoint *point);
    void *context;
} Survey;

/* The first point is at the start and the last at the end, which may be the same time. */
void survey_run(const Survey *survey, double start, double end);

/* A value this near to zero is zero, as far as rounding can tell. */
double knot_tolerance(const SurveyPoint *point);

#endif
