/* The words in an expression: functions, pi, parameters and quantities. */
#ifndef SCENE_EXPRESSIONS_OPERANDS_H
#define SCENE_EXPRESSIONS_OPERANDS_H

#include "scene/expressions/expression.h"

/* The names that may stay live in a value, and so vary as the scene runs. */
enum {
    LIVE_TIME = 1,
    LIVE_PLACE = 2,  /* the ball's own x and y */
    LIVE_MOTION = 4, /* its vx, vy and speed */
    LIVE_BODY = 8,   /* its m and charge */
    LIVE_BALLS = 16, /* any ball's x, y, vx and vy */
    LIVE_ALL = 32    /* any quantity or readout, but nothing of a ball's own */
};

typedef struct {
    Term term;
    InferredDimension kind;
    bool is_call; /* of a function or a readout, whose bracket comes next */
    Summary summary;
} Operand;

/* Reads the word at the cursor. A quantity that cannot stay live is refused, unless the cursor is
 * in a change. */
bool operand_read(Cursor *cursor, unsigned live, Operand *operand);

bool operand_is_live(const Term *term, unsigned live);

/* Whether this, in just this letter case, is a name that a parameter cannot have. */
bool operand_is_built_in(Span name);

/* If the cursor is at an object's name and a point, as in my-ball.x, gives that name. */
bool operand_names_object(Cursor cursor, Span *name);

/* NULL for what is no function. */
extern const char *const FUNCTION_NAMES[OP_COUNT];

#endif
