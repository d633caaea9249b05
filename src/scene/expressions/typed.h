/* Values, points, expressions and conditions, as they are typed. A function that returns false has
 * reported why. */
#ifndef SCENE_EXPRESSIONS_TYPED_H
#define SCENE_EXPRESSIONS_TYPED_H

#include "scene/expressions/parser.h"

/* What a value is for, so that its unit can be checked. */
typedef struct {
    const char *name;
    const char *unit; /* in SI; or NULL for any */
    unsigned live;    /* the names that it may use as a formula */
} Purpose;

#define FOR_A_PLACE ((Purpose){"a place", "m", 0})
#define FOR_A_TIME ((Purpose){"a moment", "s", 0})

/* A constant has a single term. */
bool parse_formula(Cursor *cursor, Purpose purpose, Expression *formula);
bool parse_formulas(Cursor *cursor, Purpose purpose, bool takes_unit,
                    Expression formulas[static 2]);

/* These three read constants. Only a vector may have a unit after its brackets. */
bool parse_value(Cursor *cursor, Purpose purpose, double *value);
bool parse_vector(Cursor *cursor, Purpose purpose, Vec *vector);
bool parse_point(Cursor *cursor, Vec *point);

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

bool parse_condition(Cursor *cursor, Condition *condition);

/* A time, or the next at which a condition comes true. */
typedef struct {
    bool is_condition;
    double time;
    Condition condition;
} Moment;

/* It must be the rest of the statement. */
bool parse_moment(Cursor *cursor, Moment *moment);

/* An expression in braces, within text. The cursor moves only if there is one. */
bool parse_braces(Cursor *cursor, Expression *expression);

/* Each of these must be the whole of its text. */
bool typed_number(const char *text, const Scene *scene, double *value, Report *report);
/* Whether it is a whole number from 1 to `most`. */
bool typed_ordinal(const char *text, const Scene *scene, size_t most, size_t *number);
bool typed_expression(const char *text, const Scene *scene, Expression *expression, Report *report);
bool typed_condition(const char *text, const Scene *scene, Condition *condition, Report *report);
/* The brackets may be left out. Gives the text with them. */
bool typed_point(const char *text, const Scene *scene, Line *bracketed, Report *report);

#endif
