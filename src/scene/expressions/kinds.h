/* The kind of quantity that an expression measures, and the checks on the units that were typed. A
 * function that takes a cursor reports there why it fails. */
#ifndef SCENE_EXPRESSIONS_KINDS_H
#define SCENE_EXPRESSIONS_KINDS_H

#include "scene/data/names.h"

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
/* Whether it may stand where this unit is wanted. NULL takes any. */
bool kind_suits(InferredDimension kind, const char *si_unit);
/* The same with a report, and the checks on angles. */
bool kind_check(const Cursor *start, Span typed, InferredDimension kind, const char *si_unit);

/* A value's kind once a unit has been put after it. */
InferredDimension kind_with_unit(InferredDimension kind, const Unit *unit, const Scene *scene);

/* An operand of an operation. */
typedef struct {
    InferredDimension kind;
    Term *constant; /* its only term, if that is a number; otherwise NULL */
} Argument;

/* The kind of an operation's result. One that has a single operand takes `left`. A constant in rpm
 * that meets a frequency is turned into one. */
bool kind_operate(const Cursor *at, CaromOperation operation, Argument left, Argument right,
                  InferredDimension *result);

/* What a value is divided by to show it in this unit. NAN if it is of another kind. */
double kind_convert(const Cursor *at, InferredDimension kind, const Unit *unit);

/* Where a unit stands in its expression. */
typedef struct {
    Span number; /* the digits before it; if there are none, it is empty, at the value's end */
    Dimension dimension;
    const char *wanted;      /* the SI unit of the whole expression, or NULL */
    bool has_own_mass;       /* m is a name here */
    bool in_sum, in_product; /* by the operator before it */
    bool in_brackets;        /* other than those of a point */
} UnitUse;

/* Beside a parameter g, 2g could be two grams or twice g. The cursor is just past the unit. If the
 * value could be meant as a product, `product` gets the way to type that. */
bool unit_is_clear(const Cursor *after, const UnitUse *use, Line *product);

#endif
