/* The words in an expression: functions, pi, parameters and quantities. */
#ifndef SCENE_EXPRESSIONS_OPERANDS_H
#define SCENE_EXPRESSIONS_OPERANDS_H

#include "scene/text/cursor.h"
#include "scene/expressions/expression.h"

/* Reads the word at the cursor. A function's bracket is left unread. */
bool operand_read(Cursor *cursor, bool takes_quantities, Term *term);

/* Whether this, in just this letter case, is a function, pi or a quantity of the scene. */
bool operand_is_built_in(Span name);

/* If the cursor is at an object's name and a point, as in my-ball.x, gives that name. */
bool operand_names_object(Cursor cursor, Span *name);

#endif
