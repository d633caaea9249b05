/* The parts of a statement: points, options, and text. Each is added to its values. A function that
 * returns false has reported why. */
#ifndef SCENE_STATEMENTS_VALUES_H
#define SCENE_STATEMENTS_VALUES_H

#include "scene/expressions/parser.h"

bool value_add(const Cursor *cursor, Value value, Statement *statement);

/* A number or a point. */
bool value_read_formula(Cursor *cursor, Purpose purpose, Statement *statement, Value *value);
/* An expression that may end in `in UNIT`. */
bool value_read_shown(Cursor *cursor, Statement *statement, Value *value);

bool value_read(Cursor *cursor, const Option *option, Statement *statement);

void value_skip(Cursor *cursor);

/* NAME=VALUE, up to the end of the line or a quotation. It goes on past errors, to find more. */
void value_read_options(Cursor *cursor, const Option *options, Statement *statement);

/* Reads the expressions in braces in the statement's text. Those that are unsound are errors if
 * `is_strict`, and otherwise stay as text, with a warning. */
void value_read_braces(Cursor cursor, bool is_strict, Statement *statement);

/* Gives the index of the word at the cursor. */
bool value_read_choice(Cursor *cursor, const Words *choices, uint32_t *index);
/* Overlays and panels, to the end of the statement. */
bool value_read_shows(Cursor *cursor, ShowSet *shown);

/* Reports the word at the cursor, with the nearest of the choices and then all of them. */
void value_refuse_word(const Cursor *start, const Words *choices);

#endif
