/* How each quantity is read from a model. */
#ifndef SCENE_EXPRESSIONS_QUANTITIES_H
#define SCENE_EXPRESSIONS_QUANTITIES_H

#include "scene/data/names.h"
#include "scene/model/model.h"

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
double quantity_of_term(const Model *model, const Term *term);

static inline double quantity_read(const Model *model, Reference owner, Quantity quantity)
{
    return quantity_of_term(model, &(Term){.quantity = quantity, .owner = owner});
}

static inline Vec quantity_place(const Model *model, Reference owner)
{
    return (Vec){quantity_read(model, owner, QUANTITY_X), quantity_read(model, owner, QUANTITY_Y)};
}

/* The size of the parts that may have cancelled in it, which sets its rounding; or else 0. */
double quantity_parts(const Model *model, Reference owner, Quantity quantity);

/* Two point particles strike when they are two skins apart, which must count as touching. For the
 * position of one, this is the scale at which it does; otherwise 0. */
double quantity_skin_scale(const Model *model, Reference owner, Quantity quantity);

/* Whether reading it takes a pass over many balls. */
bool quantity_is_sum(Reference owner, Quantity quantity);

/* A negative mass takes a body away. */
void sums_add(Sums *sums, double mass, Vec place, Vec velocity);
/* Those of a fill, or all. */
Range balls_of(const Model *model, Reference owner);
/* With `are_sizes`, nothing in the sums cancels, so that they show how much rounding to expect. */
Sums sums_over(const Model *model, Range balls, bool are_sizes);
double sums_read(const Model *model, Sums sums, Quantity quantity);

#endif
