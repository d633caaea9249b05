/* Reads expressions. A function that returns false has reported why. */
#ifndef SCENE_EXPRESSIONS_PARSER_H
#define SCENE_EXPRESSIONS_PARSER_H

#include "scene/expressions/operands.h"

typedef struct {
    unsigned live;      /* the LIVE names that it may use */
    bool ends_at_comma; /* outside brackets; otherwise a comma may be a decimal mark */
    bool has_options;   /* after it, so that a word before = is no unit */
} Syntax;

/* Appends its terms, and sets the expression's kind and unit to its own. */
bool parse_terms(Cursor *cursor, Syntax syntax, Expression *expression);

/* Appends an operation, whose operands are the last terms and are of these kinds. */
bool parse_operation(const Cursor *at, Operation operation, InferredDimension left,
                     InferredDimension right, Expression *expression);

/* Steps past <, <=, > or >= if it comes next. Otherwise it gives OP_NUMBER. */
Operation parse_comparison(Cursor *cursor);

/* Steps past a unit if one comes next, and reports one that the scene's angles do not allow. */
bool parse_unit(Cursor *cursor, bool has_options, Unit *unit);

#endif
