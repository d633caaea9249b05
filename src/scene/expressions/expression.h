/* The value of an expression in a model. */
#ifndef SCENE_EXPRESSIONS_EXPRESSION_H
#define SCENE_EXPRESSIONS_EXPRESSION_H

#include "scene/data/names.h"
#include "scene/expressions/quantities.h"

/* Totals over many balls, kept up to date from their impacts alone, so that reading one takes no
 * pass over the balls. That is right only while every ball flies freely under gravity between its
 * impacts. Nothing here knows whether they do: the user checks afterwards. */

typedef struct {
    double time;
    double mass, kinetic, speeds;
    Vec moment, momentum;
    double lost, gained; /* in impacts */
} Sums;

typedef struct {
    Reference owner;
    Quantity quantity;
    Range balls;
    Sums sums;
    double offset; /* from what the sums give to the true value */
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

/* Works out the value of an expression in a model. */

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
