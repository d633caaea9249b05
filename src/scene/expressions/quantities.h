/* The one table of what can be measured. Plots, readouts, conditions and tables all read it. */
#ifndef SCENE_EXPRESSIONS_QUANTITIES_H
#define SCENE_EXPRESSIONS_QUANTITIES_H

#include "scene/model/model.h"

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

/* What can have a quantity: a bit for each Family, and one for the scene. */
enum {
    OF_BALL = 1U << FAMILY_BALL,
    OF_FILL = 1U << FAMILY_FILL,
    OF_WALL = 1U << FAMILY_WALL,
    OF_LINK = 1U << FAMILY_LINK,
    OF_SCENE = 1U << 15
};

typedef struct {
    const char *name, *unit;
    unsigned owners;
} QuantityType;

extern const QuantityType QUANTITY_TYPES[QUANTITIES];

/* The values of all that one owner has, but for a ball's forces. The others are 0. */
typedef struct {
    double of[QUANTITIES];
} Readings;

/* `totals` are the model's. */
Readings readings_of_scene(const Model *model, CaromTotals totals);
Readings readings_of_ball(CaromBall ball);

/* Of the scene, if the reference's number is 0. NAN if the object is not there at present. */
double quantity_read(const Model *model, Reference owner, Quantity quantity);

/* The size of the parts that may have cancelled in it, which sets its rounding; or else 0. */
double quantity_parts(const Model *model, Reference owner, Quantity quantity);

/* Whether reading it takes a pass over many balls. */
bool quantity_is_sum(Reference owner, Quantity quantity);

#endif
