/* An expression, compiled to reverse Polish notation, and how to work it out. */
#ifndef SCENE_EXPRESSIONS_EXPRESSION_H
#define SCENE_EXPRESSIONS_EXPRESSION_H

#include "scene/expressions/quantities.h"

enum { EXPRESSION_MOST_TERMS = 128, EXPRESSION_MOST_NESTING = 64 };

typedef enum {
    OP_NUMBER,
    OP_QUANTITY,
    OP_FUNCTION,
    OP_NEGATE,
    OP_ADD,
    OP_SUBTRACT,
    OP_MULTIPLY,
    OP_DIVIDE,
    OP_POWER
} Operation;

typedef struct {
    Operation operation;
    Quantity quantity;
    union {
        double number;
        Reference owner;
        double (*function)(double);
    };
} Term;

typedef struct {
    size_t count;
    Term terms[EXPRESSION_MOST_TERMS];
} Expression;

typedef struct {
    double value;  /* NAN if it has none at present */
    double scale;  /* the largest number on the way there, which bounds the rounding */
    double angles; /* the sum of those that it read, which shows a wrap at 180 */
} Evaluation;

Evaluation expression_evaluate(const Expression *expression, const Model *model);

/* What an operation gives. One that has a single operand takes `right`. */
double term_apply(const Term *term, double left, double right);

static inline size_t term_operands(const Term *term)
{
    return (size_t)(term->operation >= OP_FUNCTION) + (term->operation >= OP_ADD);
}

/* That of its quantities, if they are only added or subtracted; otherwise empty. */
const char *expression_unit(const Expression *expression);

/* How many of its quantities take a pass over many balls. */
size_t expression_sums(const Expression *expression);

#endif
