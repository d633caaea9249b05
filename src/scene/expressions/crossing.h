/* Finds where a condition first comes true within a stretch of smooth motion. */
#ifndef SCENE_EXPRESSIONS_CROSSING_H
#define SCENE_EXPRESSIONS_CROSSING_H

#include "scene/expressions/expression.h"

typedef struct {
    Expression difference; /* of its two sides */
    double scale;          /* the largest number that has gone into it, which bounds its rounding */
    int side;              /* the sign that the difference has had; 0 until the sides have parted */
    Evaluation last;
    bool has_set_out;
    uint64_t evaluations;
} Watch;

/* Takes in the model's present state, which may have jumped. True if that makes it come true. */
bool crossing_at_present(Watch *watch, const Model *model);

/* Searches from the model's time to `end`, which is no later than its next event. Returns whether
 * it comes true, and leaves the clock at that time or at the end. */
bool crossing_find(Watch *watch, Model *model, double end);

#endif
