/* The one table of what can be measured. Plots, readouts, conditions and tables all read it. */
#ifndef SCENE_EXPRESSIONS_QUANTITIES_H
#define SCENE_EXPRESSIONS_QUANTITIES_H

#include "scene/model/model.h"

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

/* What it would be if the ball alone were moved to a place: from gravity, its own potential, and
 * the masses and charges around it. A spring's energy is the spring's own. */
double ball_potential(const Model *model, size_t index, Vec place);

/* The bit for this owner. */
unsigned quantity_owner_bit(Reference owner);

/* NAN if the object is not there at present. An angle is in degrees. A ball's distance and work are
 * readouts, and are not to be had here. */
double quantity_read(const Model *model, Reference owner, Quantity quantity);

/* For a term that has a source. In a pile, the force from one other ball is not known. */
double quantity_read_force(const Model *model, const Term *term);

static inline Vec quantity_place(const Model *model, Reference owner)
{
    return (Vec){quantity_read(model, owner, QUANTITY_X), quantity_read(model, owner, QUANTITY_Y)};
}

/* The size of the parts that may have cancelled in it, which sets its rounding; or else 0. */
double quantity_parts(const Model *model, Reference owner, Quantity quantity);

/* Whether reading it takes a pass over many balls. */
bool quantity_is_sum(Reference owner, Quantity quantity);

#endif
