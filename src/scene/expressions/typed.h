/* Values, expressions, conditions and curves, as they are typed. A function that returns false has
 * reported why. */
#ifndef SCENE_EXPRESSIONS_TYPED_H
#define SCENE_EXPRESSIONS_TYPED_H

#include "scene/data/statement.h"
#include "scene/expressions/parser.h"

#define FOR_A_TIME ((Purpose){"a moment", .unit = "s"})

/* A number or a point, whose kind must suit its purpose. */
bool parse_formula(Cursor *cursor, Purpose purpose, Expression *parts);

/* A constant. */
bool parse_value(Cursor *cursor, Purpose purpose, double *value);

static inline bool parse_number(Cursor *cursor, double *value)
{
    return parse_value(cursor, (Purpose){.name = NULL}, value);
}

/* One that is to be shown, and may end in `in UNIT`. */
bool parse_shown(Cursor *cursor, unsigned live, Expression *expression);

static inline bool parse_expression(Cursor *cursor, Expression *expression)
{
    return parse_shown(cursor, LIVE_ALL, expression);
}

bool parse_condition_of(Cursor *cursor, unsigned live, Condition *condition);

static inline bool parse_condition(Cursor *cursor, Condition *condition)
{
    return parse_condition_of(cursor, LIVE_ALL, condition);
}

/* A time, or the next at which a condition comes true. */
typedef struct {
    bool is_condition;
    double time;
    Condition condition;
} Moment;

/* Whether the rest of the statement has a comparison in it. */
bool is_condition(Cursor cursor);

/* These two must be the rest of the statement. */
bool parse_moment(Cursor *cursor, Moment *moment);
bool parse_curves(Cursor *cursor, Curves *curves);

/* Each of these must be the whole of its text. */
bool typed_number(const char *text, const Scene *scene, double *value, Report *report);
/* Whether it is a whole number from 1 to `most`. */
bool typed_ordinal(const char *text, const Scene *scene, size_t most, size_t *number);
bool typed_expression(const char *text, const Scene *scene, Expression *expression, Report *report);
bool typed_condition(const char *text, const Scene *scene, Condition *condition, Report *report);
/* The brackets may be left out. Gives the text with them. */
bool typed_point(const char *text, const Scene *scene, Line *bracketed, Report *report);

#endif
