/* Totals over many balls, kept up to date from the few balls that each event deflects, so that
 * reading one takes no pass over them all. A total is kept only while all its balls fall freely. */
#ifndef SCENE_EXPRESSIONS_TOTALS_H
#define SCENE_EXPRESSIONS_TOTALS_H

#include "scene/model/model.h"

/* With no more balls than this, a pass over them costs less than an event. */
enum { FEW_BALLS = 30 };

/* Lists those that the expression reads. */
void running_totals_add(RunningTotals *totals, const Expression *expression);
/* For when the world has no event left to take at present. They then hold until its next. Returns
 * the work that it took. */
uint64_t running_totals_update(RunningTotals *totals, const Model *model);

/* False if that term's total is not being kept. Accepts NULL for the totals. */
bool running_totals_read(const RunningTotals *totals, const Term *term, const Model *model,
                         Evaluation *result);

#endif
