/* Works out what kind of thing an expression measures, and checks the units that were typed. */
#ifndef SCENE_EXPRESSIONS_KINDS_H
#define SCENE_EXPRESSIONS_KINDS_H

#include "scene/data/scene.h"

/* Of one of the program's own units. */
static inline InferredDimension kind_of_unit(const char *si_unit)
{
    return (InferredDimension){dimension_of(si_unit), .certainty = KIND_KNOWN};
}

static inline bool kind_is_known(InferredDimension kind)
{
    return kind.certainty >= KIND_KNOWN;
}

/* Whether a typed unit makes the two of different kinds. */
bool kinds_clash(InferredDimension a, InferredDimension b);

/* A value's kind once a unit has been put after it. */
InferredDimension kind_with_unit(InferredDimension kind, const Unit *unit);

/* The kind of an operation's result. `power` is the right operand if that is a constant, and
 * otherwise NAN. False, having reported it at the cursor, if the operands do not suit. */
bool kind_operate(const Cursor *at, const Term *term, InferredDimension left,
                  InferredDimension right, double power, InferredDimension *result);

/* Checks a value against what it is for. The cursors are at its start and its end. */
bool kind_check(const Cursor *start, const Cursor *end, InferredDimension kind, const char *name,
                const char *si_unit);

#endif
