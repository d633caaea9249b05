/* A formula as the engine keeps it: a tape (or Wengert list), whose nodes are each one operation on
 * earlier ones. It has its derivatives too, by automatic differentiation. */
#ifndef PHYSICS_CORE_TAPE_H
#define PHYSICS_CORE_TAPE_H

#include "base/array.h"
#include "physics/core/operations.h"

enum { MOST_NODES = 4096 };

/* A comparison has the difference of its sides in `a`, and zero in `b`. */
typedef struct {
    uint8_t operation;  /* a CaromOperation */
    bool is_steady;     /* it depends on neither the time nor the motion */
    bool is_gate;       /* a comparison, or a multiple of one, which shuts off what it multiplies */
    bool is_direction;  /* a quotient by a length, such as vx/speed, for which 0/0 is 0 */
    bool is_in_slope;   /* it serves only the derivatives */
    bool is_under_root; /* a function whose domain has an edge depends on it */
    uint16_t a, b;
    /* What its series is made from, which may come later on the tape: the derivative of a function
     * other than the root, or of a small whole power, or b ln a for a power whose exponent varies.
     * Otherwise 0. */
    uint16_t helper;
    uint32_t ball;
    double number;
} TapeNode;

typedef ARRAY(TapeNode) TapeNodes;

typedef struct {
    uint64_t hash;         /* of its terms */
    uint32_t first, count; /* of its nodes */
    uint32_t value_count;  /* of those, the ones that come before the derivatives' */
    uint16_t results[2];   /* x and y, or a number and zero */
    /* The gradient of a number, or the rate of change of a vector that reads only the time. */
    uint16_t derivatives[2];
    bool is_vector;
    bool has_switches; /* it has comparisons or edges, and so may not be smooth */
    unsigned reads;    /* a bit for each CaromOperation that takes no values, and READS_OTHERS */
} Formula;

enum {
    READS_TIME = 1U << CAROM_OP_NUMBER | 1U << CAROM_OP_TIME,
    READS_PLACE = 1U << CAROM_OP_NUMBER | 1U << CAROM_OP_X | 1U << CAROM_OP_Y,
    READS_BODY = 1U << CAROM_OP_MASS | 1U << CAROM_OP_CHARGE,
    READS_OTHERS = 1U << CAROM_OP_NEGATE,
    READS_ANYTHING = 2 * READS_OTHERS - 1
};

/* Whether it is a root, or a power that may be one, whose operand must not fall below zero. */
bool tape_is_root(const TapeNode *nodes, size_t index);

/* Appends the formula's nodes, in room for MOST_NODES that has been reserved. */
CaromStatus tape_compile(const CaromTerm *terms, size_t count, TapeNodes *nodes, Formula *formula);

#endif
