/* Compiles an expression. Constants, formulas, measures and conditions are all read here. */
#ifndef SCENE_EXPRESSIONS_PARSER_H
#define SCENE_EXPRESSIONS_PARSER_H

#include "scene/data/names.h"

/* What may come after an expression, and so how it ends. */
typedef enum {
    THEN_OPTIONS,   /* a word before = is no unit */
    THEN_STATEMENT, /* as after `at 5` */
    THEN_RELATION,  /* such as = or `in` */
    THEN_POINTS,    /* of a wall or a field */
    THEN_NAMES      /* or points, of a link or a mark; a name there stands for its place */
} Sequel;

/* What a value is for. */
typedef struct {
    const char *name;
    const char *unit; /* in SI; or NULL for any */
    unsigned live;    /* the names that it may use as a formula */
    bool is_point;
    Sequel sequel;
} Purpose;

/* Gives one part for a number, and two for a point. A constant has a single term. Its kind is not
 * yet checked against the purpose. False, having reported why, if it is unsound. */
bool parse_parts(Cursor *cursor, Purpose purpose, Expression *parts);

/* Steps past <, <=, > or >= if it comes next. Otherwise it gives CAROM_OP_NUMBER. */
CaromOperation parse_comparison(Cursor *cursor);

/* Appends terms, and works out what is constant. False, having reported why, past the limit. */
bool expression_append(const Cursor *at, const Term *terms, size_t count, Expression *expression);

#endif
