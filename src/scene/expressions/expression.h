/* Works out the value of an expression in a model. */
#ifndef SCENE_EXPRESSIONS_EXPRESSION_H
#define SCENE_EXPRESSIONS_EXPRESSION_H

#include "scene/expressions/running_totals.h"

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
