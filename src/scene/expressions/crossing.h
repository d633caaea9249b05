/* Finds where a condition comes true within a stretch of smooth motion. */
#ifndef SCENE_EXPRESSIONS_CROSSING_H
#define SCENE_EXPRESSIONS_CROSSING_H

#include "scene/expressions/expression.h"

typedef struct {
    double time; /* where it stopped: the stretch's end, unless a part of the condition came true */
    bool has_stopped, is_found;
    bool is_too_long; /* so the state is spoiled, and a shorter stretch must be tried */
    uint64_t work;
} Crossing;

typedef struct {
    Interval times;     /* which end no later than the model's next event */
    size_t most_pieces; /* as for a Sampler */
    bool is_last;       /* nothing will follow the end */
    bool repeats;       /* it is for a `whenever`, which is also found once it proves endless */
    const RunningTotals *totals; /* or NULL */
} Stretch;

/* Takes the state on through the stretch, and leaves the model's clock as it was. */
Crossing crossing_find(ConditionState *state, const Condition *condition, const Model *model,
                       Stretch stretch);

/* Whether the condition will stay far from changing through the forecast's times, which start at
 * the model's present, if its balls go on falling freely. It lists those balls. */
bool crossing_forecast(const ConditionState *state, const Condition *condition, const Model *model,
                       Forecast *forecast);

#endif
