/* Forces that follow a formula, and the fields that act on charges.
 *
 * A formula is a list of terms in reverse Polish notation. It leaves one value for a number, or two
 * for a vector. For example, X X MULTIPLY is the square of a ball's x. Angles are in radians,
 * but for the operations that say DEGREES. Zero times anything is zero, even what has no value. */
#ifndef CAROM_FORMULAS_H
#define CAROM_FORMULAS_H

#include <carom/world.h>

#ifdef __cplusplus
extern "C" {
#endif

#define CAROM_MAX_FORMULAS 20000
#define CAROM_MAX_TERMS 512 /* in one formula */
#define CAROM_MAX_FIELDS 64 /* at one time */
#define CAROM_MAX_FIELD_CORNERS 64

typedef enum CaromOperation {
    CAROM_OP_NUMBER,
    CAROM_OP_TIME,
    CAROM_OP_X, /* these four may be of another ball */
    CAROM_OP_Y,
    CAROM_OP_VX,
    CAROM_OP_VY,
    CAROM_OP_SPEED,
    CAROM_OP_MASS,
    CAROM_OP_CHARGE,
    CAROM_OP_NEGATE, /* from here on they take one value */
    CAROM_OP_SQRT,
    CAROM_OP_ABS,
    CAROM_OP_EXP,
    CAROM_OP_LN,
    CAROM_OP_SIN,
    CAROM_OP_COS,
    CAROM_OP_TAN,
    CAROM_OP_ASIN,
    CAROM_OP_ACOS,
    CAROM_OP_ATAN,
    CAROM_OP_ADD, /* and from here on two */
    CAROM_OP_SUBTRACT,
    CAROM_OP_MULTIPLY,
    CAROM_OP_DIVIDE,
    CAROM_OP_POWER,
    CAROM_OP_LESS, /* a comparison gives 1 or 0 */
    CAROM_OP_AT_MOST,
    CAROM_OP_GREATER,
    CAROM_OP_AT_LEAST,
    CAROM_OP_SIN_DEGREES, /* these take one value again, and are exact at the textbook's angles */
    CAROM_OP_COS_DEGREES,
    CAROM_OP_TAN_DEGREES,
    CAROM_OP_ASIN_DEGREES,
    CAROM_OP_ACOS_DEGREES,
    CAROM_OP_ATAN_DEGREES
} CaromOperation;

typedef struct CaromTerm {
    CaromOperation operation;
    uint32_t ball; /* another ball's index plus one, or 0 for the ball that the formula acts on */
    double number;
} CaromTerm;

/* It acts on a charged ball whose centre is inside it. With no corners and no radius it is
 * everywhere. A formula, which may use the time and the ball's place, adds to the constant. */
typedef struct CaromFieldDef {
    const CaromVec2 *corners; /* of a polygon */
    size_t corner_count;
    CaromVec2 centre;
    double radius;
    CaromVec2 electric;
    double magnetic; /* positive out of the screen */
    CaromFormula electric_formula, magnetic_formula;
    double reserved[4];
} CaromFieldDef;

/* These work on a world at any stage. The same terms always give the same formula. */
CAROM_API CaromStatus carom_world_insert_formula(CaromWorld *world, const CaromTerm *terms,
                                                 size_t count, CaromFormula *formula);

CAROM_API CaromFieldDef carom_field_def(void);
CAROM_API CaromStatus carom_world_insert_field(CaromWorld *world, const CaromFieldDef *def,
                                               size_t *index);
CAROM_API CaromStatus carom_world_set_field(CaromWorld *world, size_t index,
                                            const CaromFieldDef *def);
CAROM_API CaromStatus carom_world_remove_field(CaromWorld *world, size_t index);

CAROM_API CaromStatus carom_world_set_peg_charge(CaromWorld *world, size_t peg, double charge);
/* The world must have been started. */
CAROM_API CaromStatus carom_world_set_coulomb(CaromWorld *world, double constant);

/* CAROM_NOT_FINITE, CAROM_TOO_STIFF or CAROM_JUMP if a formula has stopped the world. The world can
 * still be read, and a change lets it try again. `formula` may be NULL. */
CAROM_API CaromStatus carom_world_fault(const CaromWorld *world, CaromFormula *formula);

#ifdef __cplusplus
}
#endif

#endif
