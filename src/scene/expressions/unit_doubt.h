/* Units that could be misread. With a parameter g, 2g could be two grams or twice g. */
#ifndef SCENE_EXPRESSIONS_UNIT_DOUBT_H
#define SCENE_EXPRESSIONS_UNIT_DOUBT_H

#include "scene/data/names.h"

/* A value with a unit, and where it stands in its expression. */
typedef struct {
    const char *literal; /* where its digits start; NULL if it is not written in digits */
    const char *end;     /* of the value, before the unit */
    const Unit *unit;
    const char *wanted; /* the SI unit of the whole expression, or NULL */
    unsigned live;
    bool is_run;             /* of several numbers, as in 1/2 g */
    bool in_sum, in_product; /* by the operator before it */
    bool in_brackets;        /* other than those of a point */
} UnitUse;

/* The cursor is just past the unit. False, having reported both readings, if it has two. */
bool unit_is_clear(const Cursor *after, const UnitUse *use);

/* Reports a word after a number that is no unit. */
void unit_refuse(const Cursor *at, Span word);

#endif
