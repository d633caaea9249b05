/* Works out the value of an expression in a model. */
#ifndef SCENE_EXPRESSIONS_EXPRESSION_H
#define SCENE_EXPRESSIONS_EXPRESSION_H

#include "scene/expressions/quantities.h"

Evaluation expression_evaluate(const Expression *expression, const Model *model);

/* Some terms, as a survey follows them through a model's present stretch of smooth motion. */
typedef struct {
    const Term *terms;
    size_t count;
    const Model *model;
    Sizes *sizes;
    uint64_t evaluations;
} Probing;

/* It leaves the model's clock at that time. Next to a pole there is no value. */
Evaluation probing_evaluate(Probing *probing, double time);

/* Follows a readout from one time to another, and leaves the clock as it was. Returns the work. */
uint64_t expression_gauge(const Model *model, size_t readout, ReadoutState *gauge, double start,
                          double end);

/* How many of its quantities take a pass over many balls. */
size_t expression_sums(const Expression *expression);

/* In the engine's units of work. */
static inline uint64_t expression_cost(const Expression *expression, const Model *model)
{
    return 6 + expression_sums(expression) * model->scene.ball_count;
}

#endif
