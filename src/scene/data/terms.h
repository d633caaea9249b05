/* An expression, compiled to reverse Polish notation; and a condition, which is made of those. */
#ifndef SCENE_DATA_TERMS_H
#define SCENE_DATA_TERMS_H

#include "scene/data/objects.h"
#include "scene/text/units.h"

enum { EXPRESSION_MOST_TERMS = 128, EXPRESSION_MOST_NESTING = 64 };
enum { MOST_COMPARISONS = 8, MOST_READOUTS = 100, MOST_NESTED_READOUTS = 3 };

typedef enum {
    QUANTITY_T,
    QUANTITY_KINETIC,
    QUANTITY_POTENTIAL,
    QUANTITY_MECHANICAL,
    QUANTITY_LOST,
    QUANTITY_WORK,
    QUANTITY_HEAT,
    QUANTITY_PX,
    QUANTITY_PY,
    QUANTITY_IMPACTS,
    QUANTITY_X,
    QUANTITY_Y,
    QUANTITY_VX,
    QUANTITY_VY,
    QUANTITY_SPEED,
    QUANTITY_ANGLE,
    QUANTITY_AX,
    QUANTITY_AY,
    QUANTITY_ACCELERATION,
    QUANTITY_MOMENTUM,
    QUANTITY_M,
    QUANTITY_R,
    QUANTITY_WEIGHT,
    QUANTITY_NORMAL_FORCE,
    QUANTITY_FRICTION_FORCE,
    QUANTITY_DRAG_FORCE,
    QUANTITY_ELECTRIC_FORCE,
    QUANTITY_MAGNETIC_FORCE,
    QUANTITY_CHARGE,
    QUANTITY_POWER,
    QUANTITY_DISTANCE,
    QUANTITY_ANGULAR_MOMENTUM,
    QUANTITY_COUNT,
    QUANTITY_TEMPERATURE,
    QUANTITY_AREA,
    QUANTITY_PRESSURE,
    QUANTITY_IMPULSE,
    QUANTITY_LENGTH,
    QUANTITY_TENSION,
    QUANTITY_ENERGY,
    QUANTITIES
} Quantity;

/* Owners of quantities that are no object. */
#define THE_SCENE ((Reference){OBJECT_BALL, 0})
#define THE_CENTRE ((Reference){OBJECT_FILL, 0})
#define THE_BALL_ITSELF ((Reference){OBJECT_BALL, UINT32_MAX})  /* that a formula acts on */
#define A_LATER_BALL ((Reference){OBJECT_BALL, UINT32_MAX - 1}) /* further down the file */

typedef enum {
    OP_NUMBER,
    OP_QUANTITY,
    OP_READOUT,
    OP_NEGATE, /* from here on they take an operand */
    OP_SQRT,
    OP_ABS,
    OP_EXP,
    OP_LN,
    OP_SIN,
    OP_COS,
    OP_TAN,
    OP_ASIN,
    OP_ACOS,
    OP_ATAN,
    OP_ADD, /* and from here on two */
    OP_SUBTRACT,
    OP_MULTIPLY,
    OP_DIVIDE,
    OP_POWER,
    OP_LESS,
    OP_AT_MOST,
    OP_GREATER,
    OP_AT_LEAST,
    OP_COUNT
} Operation;

typedef struct {
    Operation operation;
    Quantity quantity;
    Reference owner;
    uint32_t name_hash; /* of the owner, whose number may not be known until an event makes it */
    uint32_t readout;   /* an index in the scene's */
    double number;
} Term;

static inline size_t term_operands(const Term *term)
{
    return (size_t)(term->operation >= OP_NEGATE) + (term->operation >= OP_ADD);
}

static inline bool term_is_comparison(const Term *term)
{
    return term->operation >= OP_LESS;
}

/* What an operation gives. One that has a single operand takes `right`. */
double term_apply(const Term *term, double left, double right, bool is_in_radians);

bool terms_equal(const Term *a, const Term *b, size_t count);

/* How far the dimension of a value is known. Only a typed one is ever checked. */
typedef enum {
    KIND_BARE,  /* it is a plain number */
    KIND_ANY,   /* it cannot be told */
    KIND_KNOWN, /* it follows from a quantity */
    KIND_TYPED, /* the user typed a unit */
} Certainty;

typedef struct {
    Dimension dimension;
    Certainty certainty;
    bool has_pi, has_time; /* which suggest an angle in radians */
} InferredDimension;

typedef struct {
    size_t count;
    InferredDimension kind;
    Unit unit; /* that it is shown in; a value is always worked out in that unit too */
    Term terms[EXPRESSION_MOST_TERMS];
} Expression;

typedef enum {
    READOUT_MAX,
    READOUT_MIN,
    READOUT_INTEGRAL,
    READOUT_MEAN,
    READOUT_PERIOD,
    READOUT_FREQUENCY
} Summary;

/* Something that sums up an expression over the run so far. */
typedef struct {
    Summary summary;
    size_t depth; /* of the readouts within it, and itself */
    Expression expression;
} Readout;

typedef ARRAY(Readout) ReadoutList;

/* How the two sides of a comparison stand. Each has a bit, so that a relation is a set of them. */
typedef enum {
    SIDES_ABSENT = 0,
    SIDES_BELOW = 1,
    SIDES_ABOVE = 2,
    SIDES_EQUAL = 4, /* as they have been from the outset */
    SIDES_MET = 8
} Sides;

typedef enum { JOIN_AND, JOIN_OR, JOIN_THEN } Conjunction;

typedef struct {
    size_t first, count;     /* of the terms that give the left side less the right */
    unsigned holds_at;       /* a set of Sides */
    Conjunction conjunction; /* with the one before */
} Comparison;

typedef struct {
    Expression terms;
    Comparison comparisons[MOST_COMPARISONS];
    size_t count;
} Condition;

bool condition_equal(const Condition *a, const Condition *b);

#endif
