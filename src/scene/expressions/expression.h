/* The values of quantities and expressions in a model. */
#ifndef SCENE_EXPRESSIONS_EXPRESSION_H
#define SCENE_EXPRESSIONS_EXPRESSION_H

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

/* Whether reading it takes a pass over many balls. */
bool quantity_is_sum(Reference owner, Quantity quantity);

/* Sums over many bodies, from which the quantities of a fill and of the centre of mass follow. */
typedef struct {
    double count, mass, kinetic, speeds;
    Vec moment, momentum;
} Sums;

/* A negative mass takes a body away. */
void sums_add(Sums *sums, double mass, Vec place, Vec velocity);
/* Those of a fill, or all. */
Range balls_of(const Model *model, Reference owner);
/* With `are_sizes`, nothing in the sums cancels, so that they show how much rounding to expect. */
Sums sums_over(const Model *model, Range balls, bool are_sizes);
double sums_read(const Model *model, Sums sums, Quantity quantity);

/* Totals over many balls, kept up to date from their impacts alone, so that reading one takes no
 * pass over the balls. That is right only while every ball flies freely under gravity between its
 * impacts. Nothing here knows whether they do: the user checks afterwards. */

typedef struct {
    Reference owner;
    Quantity quantity;
    Range balls;
    Sums sums;
    double time;
    double lost, gained; /* in impacts */
    double offset;       /* from what the sums give to the true value */
    double scale;
} RunningTotal;

/* A zeroed one keeps nothing. Any totals past the most are read in the usual way. */
typedef struct {
    RunningTotal of[8];
    size_t count;
} RunningTotals;

/* Keeps those that the expression reads, from the model's present on. */
RunningTotals running_totals_begin(const Expression *expression, const Model *model);
/* After an advance that has stopped at an impact. */
void running_totals_take_impacts(RunningTotals *totals, const Model *model);
/* Whether they all agree with a pass over the balls. */
bool running_totals_are_right(const RunningTotals *totals, const Model *model);

Evaluation expression_evaluate(const Expression *expression, const Model *model);

typedef struct {
    Vec at[MOST_MARK_POINTS];           /* NAN where a point has no value at present */
    Reference owners[MOST_MARK_POINTS]; /* of those that are an object's place */
    size_t count;
} MarkPoints;

MarkPoints mark_points(const Model *model, const SceneMark *mark);

/* Of one quantity or readout. */
double leaf_value(const Model *model, const Term *leaf);

/* Some terms, as they are followed through a model's present stretch of smooth motion. */
typedef struct {
    const Term *terms;
    size_t count;
    const Model *model;
    Sizes *sizes;
    uint64_t evaluations;
    const RunningTotals *totals; /* or NULL */
} Probe;

/* For a Sampler. It leaves the model's clock at that time. Next to a pole there is no value. */
Evaluation probe_evaluate(void *probe, double time, Subexpressions *parts);

/* Follows a readout as sample_stretch does, and leaves the clock as it was. Adds to `work`. */
bool readout_follow(const Model *model, size_t readout, ReadoutState *state, Interval times,
                    size_t most_pieces, uint64_t *work);
/* How a readout stands at the model's present. */
ReadoutState readout_now(const Model *model, size_t readout);

/* How many of its quantities take a pass over many balls. */
size_t expression_sums(const Expression *expression);

/* In the engine's units of work. */
static inline uint64_t expression_cost(const Expression *expression, const Model *model)
{
    return 6 + expression_sums(expression) * model->scene.ball_count;
}

#endif
