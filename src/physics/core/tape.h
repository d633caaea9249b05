/* A formula as the engine keeps it: a tape (or Wengert list), whose nodes are each one operation on
 * earlier ones. The tape of a potential has its gradient too, by automatic differentiation. */
#ifndef PHYSICS_CORE_TAPE_H
#define PHYSICS_CORE_TAPE_H

#include "base/array.h"

#include "physics/core/operations.h"

enum { MOST_NODES = 4096 };

/* The node that keeps the argument of a root a hair above zero, where its series has no meaning. */
#define OP_OFF_ZERO ((CaromOperation)OPERATION_COUNT)

/* A function such as the sine has its derivative in `b`, which may come later on the tape. A
 * comparison has the difference of its sides in `a`. */
typedef struct {
    uint8_t operation; /* a CaromOperation, or OP_OFF_ZERO */
    bool is_gate;      /* a comparison, or a product with one; 0 times anything is then 0 */
    bool is_power;     /* this exp is part of a power, a^b = exp(b ln a) */
    uint16_t a, b;
    uint16_t expansion; /* if not 0, an equal node that gives all but term 0 */
    uint32_t ball;
    double number;
} TapeNode;

/* An exponential can rise from next to nothing, with no sign of that in its series. */
static inline bool may_pulse(const TapeNode *node)
{
    return node->operation == CAROM_OP_EXP && !node->is_power;
}

typedef ARRAY(TapeNode) TapeNodes;

typedef struct {
    uint64_t hash;         /* of its terms */
    uint32_t first, count; /* of its nodes */
    uint32_t value_count;  /* of those, the ones that come before the gradient's */
    uint16_t results[3];   /* x and y; or a number, and minus its gradient */
    bool is_vector, has_switches;
    unsigned reads; /* a bit for each CaromOperation that takes no values, and READS_OTHERS */
} Formula;

enum {
    READS_TIME = 1U << CAROM_OP_NUMBER | 1U << CAROM_OP_TIME,
    READS_PLACE = 1U << CAROM_OP_NUMBER | 1U << CAROM_OP_X | 1U << CAROM_OP_Y,
    READS_BODY = 1U << CAROM_OP_MASS | 1U << CAROM_OP_CHARGE,
    READS_OTHERS = 1U << CAROM_OP_NEGATE,
    READS_ANYTHING = 2 * READS_OTHERS - 1
};

/* Appends the formula's nodes. */
CaromStatus tape_compile(const CaromTerm *terms, size_t count, TapeNodes *nodes, Formula *formula);

#endif
