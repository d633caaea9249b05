/* Points, moments, and values that are typed outside a scene file, which must be the whole of their
 * text. */
#ifndef SCENE_EXPRESSIONS_TYPED_H
#define SCENE_EXPRESSIONS_TYPED_H

#include "scene/expressions/parser.h"

bool parse_point(Cursor *cursor, Vec *point);

/* A time, or the next at which a condition comes true. */
typedef struct {
    bool is_condition;
    double time;
    Expression difference;
} Moment;

/* It must be the rest of the statement. */
bool parse_moment(Cursor *cursor, Moment *moment);

/* An expression in braces, within text. The cursor moves only if there is one. */
bool parse_braces(Cursor *cursor, Expression *expression);

bool typed_number(const char *text, const Scene *scene, double *value, Report *report);
/* Whether it is a whole number from 1 to `most`. */
bool typed_ordinal(const char *text, const Scene *scene, size_t most, size_t *number);
bool typed_expression(const char *text, const Scene *scene, Expression *expression, Report *report);
bool typed_condition(const char *text, const Scene *scene, Expression *difference, Report *report);
/* The brackets may be left out. Gives the text with them. */
bool typed_point(const char *text, const Scene *scene, Line *bracketed, Report *report);

#endif
