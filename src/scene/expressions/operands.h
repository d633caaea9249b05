/* The words in an expression: functions, pi, parameters, quantities, readouts and columns. A
 * function that reads one and returns false has reported why. */
#ifndef SCENE_EXPRESSIONS_OPERANDS_H
#define SCENE_EXPRESSIONS_OPERANDS_H

#include "scene/data/names.h"

typedef enum {
    OPERAND_NUMBER,
    OPERAND_POINT,    /* its term is the x, and the y is the next quantity */
    OPERAND_FUNCTION, /* from here on a bracket comes next */
    OPERAND_READOUT,
    OPERAND_POLAR,
    OPERAND_ANGLE
} OperandType;

typedef struct {
    OperandType type;
    Term term;
    InferredDimension kind;
    Summary summary;
} Operand;

/* Reads the word at the cursor. A quantity that cannot stay live is refused, unless the cursor is
 * in a change. */
bool operand_read(Cursor *cursor, unsigned live, Operand *operand);

/* Reads the name of something that has a place, and gives that. */
bool operand_read_place(Cursor *cursor, Operand *operand);

/* Reads a heading in square brackets, and any unit after them. */
bool operand_read_column(Cursor *cursor, unsigned live, Operand *operand);

/* Whether this, in just this letter case, is a name that a parameter cannot have. */
bool operand_is_built_in(Span name);

/* Whether the word could be an operand. */
bool operand_is_known(const Scene *scene, Span word, unsigned live);

/* Steps past the longest name of an object that comes next, hyphens and all. If there is none, it
 * steps past one word, and returns false. */
bool operand_find_name(Cursor *cursor, Span *name);

/* The operation for a function of an angle, or the reverse, in the scene's unit. */
CaromOperation operand_in_unit(const Scene *scene, CaromOperation in_radians);

/* NULL for what is no function. */
const char *function_name(CaromOperation operation);

extern const char *const SUMMARY_NAMES[]; /* by Summary */

/* Lists a readout, so that a model can follow it from its start, and gives the term that reads it.
 */
bool readouts_add(const Cursor *at, Summary summary, const Term *terms, size_t count,
                  Term *readout);

InferredDimension readouts_kind(Summary summary, InferredDimension kind);

#endif
