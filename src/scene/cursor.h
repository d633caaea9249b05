/* Reads words, numbers and points from one line of decoded text, as people type them. A function
 * that returns false has reported why. */
#ifndef SCENE_CURSOR_H
#define SCENE_CURSOR_H

#include "base/numeric.h"
#include "scene/report.h"

typedef struct {
    Spot spot; /* `at` is the next character */
    Report *report;
} Cursor;

/* A short copy of some source text. */
typedef struct {
    char text[64];
} Word;

/* What cursor_peek gives for a character that has no ASCII twin. */
enum { CURSOR_FOREIGN = 0x7F };

/* The next character as lower-case ASCII: full-width forms, the minus sign and the many spaces
 * become their plain twins. The end of the line is \0. */
char cursor_peek(const Cursor *cursor);
void cursor_step(Cursor *cursor);
void cursor_skip_spaces(Cursor *cursor);
/* Skips spaces, and the character if it comes next. */
bool cursor_accept(Cursor *cursor, char expected);
/* Skips spaces; true at the end of the line or at a comment. */
bool cursor_at_end(Cursor *cursor);
/* Moves to the start of the next line. False, and unmoved, if there is none. */
bool cursor_next_line(Cursor *cursor);
/* Moves past a faulty value, so that later errors on the line can be found. */
void cursor_skip_value(Cursor *cursor);

/* Letters, digits, _ and -, in lower case. Empty if something else comes next. */
Word cursor_word(Cursor *cursor);
/* What comes next, in quotes, for a message. */
Word cursor_quote(const Cursor *cursor);

bool cursor_number(Cursor *cursor, double *value);
bool cursor_point(Cursor *cursor, Vec *point);

/* For values typed outside a scene file. They must be the whole of the text. */
bool read_typed_number(const char *text, double *value, Report *report);
/* The brackets may be left out. */
bool read_typed_point(const char *text, Vec *point, Report *report);

#endif
