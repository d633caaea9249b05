/* An expression, compiled to reverse Polish notation; and a condition, which is made of those. */
#ifndef SCENE_DATA_TERMS_H
#define SCENE_DATA_TERMS_H

#include "physics/core/operations.h"
#include "scene/data/objects.h"
#include "scene/text/units.h"

enum { EXPRESSION_MOST_TERMS = 128, EXPRESSION_MOST_NESTING = 64 };
enum { MOST_COMPARISONS = 8, MOST_READOUTS = 100, MOST_NESTED_READOUTS = 3 };

/* What can have a quantity: a bit for each Family, one for the centre of mass, and one
 * for the scene. */
enum {
    OF_BALL = 1U << FAMILY_BALL,
    OF_FILL = 1U << FAMILY_FILL,
    OF_WALL = 1U << FAMILY_WALL,
    OF_LINK = 1U << FAMILY_LINK,
    OF_PAIR = 1U << 12, /* a ball, and something that acts on it */
    OF_ROD = 1U << 13,
    OF_CENTRE = 1U << 14,
    OF_SCENE = 1U << 15
};

/* Everything that can be measured, as the members of a QuantityType. Some runs of this list are
 * tested as ranges, so a new one goes last among those of its owner. */
#define QUANTITY_LIST(ROW)                                                                         \
    ROW(QUANTITY_T, "t", "s", OF_SCENE)                                                            \
    ROW(QUANTITY_KINETIC, "kinetic", "J", OF_SCENE | OF_BALL | OF_FILL)                            \
    ROW(QUANTITY_POTENTIAL, "potential", "J", OF_SCENE | OF_BALL)                                  \
    ROW(QUANTITY_MECHANICAL, "mechanical", "J", OF_SCENE)                                          \
    ROW(QUANTITY_LOST, "lost", "J", OF_SCENE)                                                      \
    ROW(QUANTITY_WORK, "work", "J", OF_SCENE | OF_BALL)                                            \
    ROW(QUANTITY_HEAT, "heat", "J", OF_SCENE)                                                      \
    ROW(QUANTITY_PX, "px", "kg m/s", OF_SCENE | OF_BALL | OF_FILL)                                 \
    ROW(QUANTITY_PY, "py", "kg m/s", OF_SCENE | OF_BALL | OF_FILL)                                 \
    ROW(QUANTITY_IMPACTS, "impacts", "", OF_SCENE)                                                 \
    ROW(QUANTITY_X, "x", "m", OF_BALL | OF_FILL | OF_WALL | OF_CENTRE)                             \
    ROW(QUANTITY_Y, "y", "m", OF_BALL | OF_FILL | OF_WALL | OF_CENTRE)                             \
    ROW(QUANTITY_VX, "vx", "m/s", OF_BALL | OF_WALL | OF_CENTRE)                                   \
    ROW(QUANTITY_VY, "vy", "m/s", OF_BALL | OF_WALL | OF_CENTRE)                                   \
    ROW(QUANTITY_SPEED, "speed", "m/s", OF_BALL | OF_FILL)                                         \
    ROW(QUANTITY_ANGLE, "angle", "deg", OF_BALL | OF_LINK)                                         \
    ROW(QUANTITY_AX, "ax", "m/s^2", OF_BALL | OF_WALL)                                             \
    ROW(QUANTITY_AY, "ay", "m/s^2", OF_BALL | OF_WALL)                                             \
    ROW(QUANTITY_ACCELERATION, "acceleration", "m/s^2", OF_BALL)                                   \
    ROW(QUANTITY_MOMENTUM, "momentum", "kg m/s", OF_BALL)                                          \
    ROW(QUANTITY_M, "m", "kg", OF_BALL)                                                            \
    ROW(QUANTITY_R, "r", "m", OF_BALL)                                                             \
    ROW(QUANTITY_WEIGHT, "weight", "N", OF_BALL)                                                   \
    ROW(QUANTITY_NORMAL_FORCE, "normal_force", "N", OF_BALL)                                       \
    ROW(QUANTITY_FRICTION_FORCE, "friction_force", "N", OF_BALL)                                   \
    ROW(QUANTITY_DRAG_FORCE, "drag_force", "N", OF_BALL)                                           \
    ROW(QUANTITY_ELECTRIC_FORCE, "electric_force", "N", OF_BALL)                                   \
    ROW(QUANTITY_MAGNETIC_FORCE, "magnetic_force", "N", OF_BALL)                                   \
    ROW(QUANTITY_NET_FORCE, "net_force", "N", OF_BALL)                                             \
    ROW(QUANTITY_FORCE_FROM, "force_from", "N", OF_PAIR)                                           \
    ROW(QUANTITY_FX, "fx", "N", OF_BALL)                                                           \
    ROW(QUANTITY_FY, "fy", "N", OF_BALL)                                                           \
    ROW(QUANTITY_TORQUE, "torque", "N m", OF_BALL | OF_ROD)                                        \
    ROW(QUANTITY_CHARGE, "charge", "C", OF_BALL)                                                   \
    ROW(QUANTITY_POWER, "power", "W", OF_BALL)                                                     \
    ROW(QUANTITY_GRAVITY_POWER, "gravity_power", "W", OF_BALL)                                     \
    ROW(QUANTITY_FRICTION_POWER, "friction_power", "W", OF_BALL)                                   \
    ROW(QUANTITY_DRAG_POWER, "drag_power", "W", OF_BALL)                                           \
    ROW(QUANTITY_GRAVITY_WORK, "gravity_work", "J", OF_BALL)                                       \
    ROW(QUANTITY_FRICTION_WORK, "friction_work", "J", OF_BALL)                                     \
    ROW(QUANTITY_DRAG_WORK, "drag_work", "J", OF_BALL)                                             \
    ROW(QUANTITY_DISTANCE, "distance", "m", OF_BALL)                                               \
    ROW(QUANTITY_ANGULAR_MOMENTUM, "angular_momentum", "kg m^2/s", OF_BALL)                        \
    ROW(QUANTITY_COUNT, "count", "", OF_FILL)                                                      \
    ROW(QUANTITY_TEMPERATURE, "temperature", "K", OF_FILL)                                         \
    ROW(QUANTITY_AREA, "area", "m^2", OF_FILL)                                                     \
    ROW(QUANTITY_PRESSURE, "pressure", "N/m", OF_FILL)                                             \
    ROW(QUANTITY_WALL_PRESSURE, "wall_pressure", "N/m", OF_FILL)                                   \
    ROW(QUANTITY_IMPULSE, "impulse", "N s", OF_WALL)                                               \
    ROW(QUANTITY_LENGTH, "length", "m", OF_LINK)                                                   \
    ROW(QUANTITY_EXTENSION, "extension", "m", OF_LINK)                                             \
    ROW(QUANTITY_ANGULAR_VELOCITY, "angular_velocity", "rad/s", OF_LINK)                           \
    ROW(QUANTITY_ANGULAR_ACCELERATION, "angular_acceleration", "rad/s^2", OF_ROD)                  \
    ROW(QUANTITY_PIVOT_FORCE, "pivot_force", "N", OF_ROD)                                          \
    ROW(QUANTITY_PIVOT_FX, "pivot_fx", "N", OF_ROD)                                                \
    ROW(QUANTITY_PIVOT_FY, "pivot_fy", "N", OF_ROD)                                                \
    ROW(QUANTITY_INERTIA, "inertia", "kg m^2", OF_ROD)                                             \
    ROW(QUANTITY_TENSION, "tension", "N", OF_LINK)                                                 \
    ROW(QUANTITY_ENERGY, "energy", "J", OF_LINK)

typedef enum { QUANTITY_LIST(AS_ENUMERATOR) QUANTITIES } Quantity;

/* Owners of quantities that are no object. */
#define THE_SCENE ((Reference){OBJECT_BALL, 0})
#define THE_CENTRE ((Reference){OBJECT_FILL, 0})
#define THE_BALL_ITSELF ((Reference){OBJECT_BALL, UINT32_MAX}) /* that a formula acts on */

typedef enum { TERM_NUMBER, TERM_QUANTITY, TERM_READOUT, TERM_COLUMN, TERM_OPERATION } TermKind;

typedef struct {
    TermKind kind;
    CaromOperation operation; /* CAROM_OP_NUMBER unless it is an operation */
    Quantity quantity;
    uint32_t
        index; /* of a readout or a column; for a number that is a parameter, its index plus 1 */
    Reference owner;
    double number;
    Reference source; /* of a force, as in A.force_from(floor); its number is 0 for none */
} Term;

static inline Term term_number(double number)
{
    return (Term){TERM_NUMBER, .number = number};
}

static inline Term term_operation(CaromOperation operation)
{
    return (Term){TERM_OPERATION, .operation = operation};
}

static inline size_t term_operands(const Term *term)
{
    return term->kind == TERM_OPERATION ? operation_arity(term->operation) : 0;
}

/* Appends a term, for which there must be room. An operation on numbers is worked out at once.
 * Returns what is wrong with it, or NULL. */
const char *terms_push(Term *terms, size_t *count, Term term);

/* Where the operand starts that ends just before `end`. */
size_t terms_operand_start(const Term *terms, size_t end);

/* Gives the value of a quantity, a readout or a column. */
typedef double LeafReader(const void *context, const Term *leaf);
double terms_value(const Term *terms, size_t count, LeafReader *read, const void *context);

bool terms_equal(const Term *a, const Term *b, size_t count);

/* The names that may stay live in a formula, and so vary as the scene runs. */
enum {
    LIVE_TIME = 1,
    LIVE_PLACE = 2,  /* the ball's own x and y */
    LIVE_MOTION = 4, /* its vx, vy and speed */
    LIVE_BODY = 8,   /* its m and charge */
    LIVE_BALLS = 16, /* any ball's x, y, vx and vy */
    LIVE_ALL = 32,   /* any quantity or readout, but nothing of a ball's own */
    LIVE_COLUMNS = 64
};

/* A number or an operation always is. */
bool term_is_live(const Term *term, unsigned live);

/* How far the dimension of a value is known. Only a typed one is ever checked. */
typedef enum {
    KIND_BARE,   /* it is a plain number */
    KIND_ANY,    /* it cannot be told */
    KIND_LIKELY, /* if the plain numbers in it are pure, which they need not be */
    KIND_KNOWN,  /* it follows from a quantity */
    KIND_TYPED,  /* the user typed a unit */
} Certainty;

/* What a value has in it, however deep. The first two suggest an angle in radians. */
enum { HAS_PI = 1, HAS_TIME = 2, HAS_PARAMETER = 4, HAS_DEGREES = 8, HAS_STRAY_RADIANS = 16 };

typedef struct {
    Dimension dimension;
    Certainty certainty;
    int traits; /* stray radians were typed as rad or rpm, in a scene that counts degrees */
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
    READOUT_FREQUENCY,
    READOUT_BEFORE
} Summary;

/* Something that sums up an expression over the run so far. */
typedef struct {
    Summary summary;
    size_t depth; /* of the readouts within it, and itself */
    Expression expression;
} Readout;

typedef ARRAY(Readout) ReadoutList;

static inline bool expression_is_constant(const Expression *expression)
{
    return expression->count == 1 && expression->terms[0].kind == TERM_NUMBER;
}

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
    Span text;               /* as it was typed, with the others of its chain */
} Comparison;

typedef struct {
    Expression terms;
    Comparison comparisons[MOST_COMPARISONS];
    size_t count;
} Condition;

bool condition_equal(const Condition *a, const Condition *b);

#endif
