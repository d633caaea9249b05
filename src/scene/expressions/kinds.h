/* The kind of thing that an expression measures, and the checks on the units that were typed. */
#ifndef SCENE_EXPRESSIONS_KINDS_H
#define SCENE_EXPRESSIONS_KINDS_H

#include "scene/data/names.h"
#include "scene/data/scene.h"

/* Works out what kind of thing an expression measures, and checks the units that were typed. */

/* Of one of the program's own units. */
static inline InferredDimension kind_of_unit(const char *si_unit)
{
    return (InferredDimension){dimension_of(si_unit), .certainty = KIND_KNOWN};
}

static inline bool kind_is_known(InferredDimension kind)
{
    return kind.certainty >= KIND_LIKELY;
}

/* Whether a typed unit makes the two of different kinds. */
bool kinds_clash(InferredDimension a, InferredDimension b);

/* A value's kind once a unit has been put after it. */
InferredDimension kind_with_unit(InferredDimension kind, const Unit *unit, const Scene *scene);

/* What a value in this unit is multiplied by. Angles are in the scene's own unit. */
double unit_size(const Unit *unit, const Scene *scene);

/* An operand of an operation. */
typedef struct {
    InferredDimension kind;
    Term *constant; /* its only term, if that is a number; otherwise NULL */
} Argument;

/* The kind of an operation's result. One that has a single operand takes `left`. A constant in rpm
 * that meets a frequency is turned into one. False, having reported it at the cursor, if the
 * operands do not suit. */
bool kind_operate(const Cursor *at, CaromOperation operation, Argument left, Argument right,
                  InferredDimension *result);

/* Checks a value against what it is for, whose unit may be NULL. */
bool kind_check(const Cursor *start, Span typed, InferredDimension kind, const char *name,
                const char *si_unit);

/* What a value is divided by to show it in this unit. NAN, having reported it at the cursor, if it
 * is of another kind. */
double kind_convert(const Cursor *at, InferredDimension kind, const Unit *unit);

/* Units that could be misread. With a parameter g, 2g could be two grams or twice g. */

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
