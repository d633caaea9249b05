/* The values of expressions in a model. */
#ifndef SCENE_EXPRESSIONS_EXPRESSION_H
#define SCENE_EXPRESSIONS_EXPRESSION_H

#include "scene/expressions/quantities.h"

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
    uint64_t work;               /* in the engine's units */
    const RunningTotals *totals; /* or NULL */
    bool is_readout; /* which compares nothing, and so needs no allowance for a point's skin */
    /* A forecast reads only the time and falling balls, and may go past the model's next event. */
    bool is_forecast;
    double ahead; /* of the model's clock */
} Probe;

/* For a Sampler. Unless it is a forecast, it leaves the model's clock at that time. Next to a pole
 * there is no value. */
Evaluation probe_evaluate(void *probe, double time, Subexpressions *parts);

/* Follows a readout as sample_stretch does, and leaves the clock as it was. Adds to `work`. */
bool readout_follow(const Model *model, size_t readout, ReadoutState *state, Interval times,
                    size_t most_pieces, uint64_t *work);
/* How a readout stands at the model's present. */
ReadoutState readout_now(const Model *model, size_t readout);

/* Whether a forecast can read it. */
bool term_can_be_forecast(const Term *term);

#endif
