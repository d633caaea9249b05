/* Compiles constants, formulas, measures and conditions. A function that returns false has reported
 * why. */
#ifndef SCENE_EXPRESSIONS_PARSER_H
#define SCENE_EXPRESSIONS_PARSER_H

#include "scene/data/statement.h"

/* What may come after an expression, and so how it ends. */
typedef enum {
    THEN_OPTIONS,   /* a word before = is no unit */
    THEN_STATEMENT, /* as after `at 5`; or more points of a wall or a field */
    THEN_RELATION,  /* such as = or `in` */
    THEN_NAMES      /* or points, of a link or a mark; a name there stands for its place */
} Follower;

/* What a value is for. */
typedef struct {
    const char *unit; /* in SI; or NULL for any */
    unsigned live;    /* the names that it may use as a formula */
    bool is_point;
    Follower follower;
    bool is_shown; /* so it may end in `in UNIT` */
} Purpose;

#define FOR_A_TIME ((Purpose){.unit = "s"})
#define FOR_A_MEASURE ((Purpose){.live = LIVE_ALL, .follower = THEN_RELATION, .is_shown = true})

/* Gives one part for a number, and two for a point. A constant has a single term. */
bool parse_parts(Cursor *cursor, Purpose purpose, Expression *parts);
/* Steps past <, <=, > or >= if it comes next. Otherwise it gives CAROM_OP_NUMBER. */
CaromOperation parse_comparison(Cursor *cursor);
/* Appends terms, and works out what is constant. */
bool expression_append(const Cursor *at, const Term *terms, size_t count, Expression *expression);

/* The rest is in typed.c. */

/* As parse_parts, and checks its kind against its purpose. */
bool parse_formula(Cursor *cursor, Purpose purpose, Expression *parts);
/* A constant. */
bool parse_value(Cursor *cursor, Purpose purpose, double *value);

static inline bool parse_expression(Cursor *cursor, Expression *expression)
{
    return parse_formula(cursor, FOR_A_MEASURE, expression);
}

bool parse_condition_of(Cursor *cursor, unsigned live, Condition *condition);

static inline bool parse_condition(Cursor *cursor, Condition *condition)
{
    return parse_condition_of(cursor, LIVE_ALL, condition);
}

/* Whether the rest of the statement has a comparison in it. */
bool is_condition(Cursor cursor);

/* A time, or the next at which a condition comes true. */
typedef struct {
    bool is_condition;
    double time;
    Condition condition;
} Moment;

/* It must be the rest of the statement. */
bool parse_moment(Cursor *cursor, Moment *moment);

/* Each of these must be the whole of its text. */
bool typed_number(const char *text, const Scene *scene, double *value, Report *report);
/* Whether it is a whole number from 1 to `most`. */
bool typed_ordinal(const char *text, const Scene *scene, size_t most, size_t *number);
bool typed_expression(const char *text, const Scene *scene, Expression *expression, Report *report);
bool typed_condition(const char *text, const Scene *scene, Condition *condition, Report *report);
/* The brackets may be left out. Gives the text with them. */
bool typed_point(const char *text, const Scene *scene, Line *bracketed, Report *report);

#endif
