/* Totals over many balls, kept up to date from their impacts alone, so that reading one takes no
 * pass over the balls. That is right only while every ball flies freely under gravity between its
 * impacts. Nothing here knows whether they do: the user checks afterwards. */
#ifndef SCENE_EXPRESSIONS_RUNNING_TOTALS_H
#define SCENE_EXPRESSIONS_RUNNING_TOTALS_H

#include "scene/data/names.h"
#include "scene/expressions/quantities.h"

typedef struct {
    double time;
    double mass, kinetic, speeds;
    Vec moment, momentum;
    double lost, gained; /* in impacts */
} Sums;

typedef struct {
    Reference owner;
    Quantity quantity;
    Range balls;
    Sums sums;
    double offset; /* from what the sums give to the true value */
    double scale;
} RunningTotal;

/* A zeroed one keeps nothing. Any totals past the most are read in the usual way. */
typedef struct {
    RunningTotal of[8];
    size_t count;
} RunningTotals;

/* Keeps those that the expression reads, from the model's present on. */
RunningTotals running_totals_begin(const Expression *expression, const Model *model);
/* After an advance that has stopped at an impact. */
void running_totals_take_impacts(RunningTotals *totals, const Model *model);
/* Returns false if this term is not one that is kept. */
bool running_totals_read(const RunningTotals *totals, const Term *term, const Model *model,
                         Evaluation *result);
/* Whether they all agree with a pass over the balls. */
bool running_totals_are_right(const RunningTotals *totals, const Model *model);

#endif
