/* Finds where a condition comes true within a stretch of smooth motion. */
#ifndef SCENE_EXPRESSIONS_CROSSING_H
#define SCENE_EXPRESSIONS_CROSSING_H

#include "scene/expressions/expression.h"

typedef struct {
    double time; /* where it stopped: the stretch's end, unless a part of the condition came true */
    bool has_stopped, is_found;
    bool is_out_of_memory;
    uint64_t work;
} Crossing;

/* Takes the watch on from `start` toward `end`, which is no later than the model's next event, and
 * leaves the model's clock as it was. With `is_last`, nothing will follow the end. */
Crossing crossing_find(ConditionState *watch, const Condition *condition, const Model *model,
                       double start, double end, bool is_last);

#endif
