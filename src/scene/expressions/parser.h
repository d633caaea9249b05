/* Reads expressions. A function that returns false has reported why. */
#ifndef SCENE_EXPRESSIONS_PARSER_H
#define SCENE_EXPRESSIONS_PARSER_H

#include "scene/text/cursor.h"
#include "scene/expressions/expression.h"

/* One that may read the running scene. */
bool parse_expression(Cursor *cursor, Expression *expression);
/* Two of those and an equals sign. Gives the left side less the right. */
bool parse_condition(Cursor *cursor, Expression *difference);

/* A constant. Outside brackets, a comma may be a decimal mark or may end it. */
bool parse_constant(Cursor *cursor, bool comma_is_decimal, double *value);

static inline bool parse_number(Cursor *cursor, double *value)
{
    return parse_constant(cursor, true, value);
}

#endif
