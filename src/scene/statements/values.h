/* The parts of a statement: points, options, and text. Each is added to its values, even if it is
 * unsound. A function that returns false has reported why. */
#ifndef SCENE_STATEMENTS_VALUES_H
#define SCENE_STATEMENTS_VALUES_H

#include "scene/expressions/parser.h"

/* A number or a point. */
bool value_read_formula(Cursor *cursor, Purpose purpose, Statement *statement);
bool value_read(Cursor *cursor, const Option *option, Statement *statement);

static inline Value *last_value(const Statement *statement)
{
    return &statement->values.items[statement->values.count - 1];
}

/* NAME=VALUE, up to the end of the line or a quotation. It goes on past errors, to find more. */
void value_read_options(Cursor *cursor, const Option *options, Statement *statement);
/* Moves past a faulty value, so that later errors on the line can be found. */
void value_skip(Cursor *cursor);

/* Reads the expressions in braces in the statement's text. Those that are unsound are errors if
 * `is_strict`, and otherwise stay as text, with a warning. */
void value_read_braces(Cursor cursor, bool is_strict, Statement *statement);

/* Gives the index of the word at the cursor. If it is none of them, it offers the nearest. */
bool value_read_choice(Cursor *cursor, const char *const *choices, uint32_t *index);

#endif
