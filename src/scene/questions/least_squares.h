/* Finds the unknowns that make a sum of squares least, by the method of Levenberg and Marquardt. It
 * solves equations and fits measurements alike. It runs nothing itself: it names some values, and
 * the caller comes back with the residuals there, so the work can be paused at any point. */
#ifndef SCENE_QUESTIONS_LEAST_SQUARES_H
#define SCENE_QUESTIONS_LEAST_SQUARES_H

#include "base/array.h"
#include "base/numeric.h"

enum { MOST_UNKNOWNS = 12 };

typedef struct {
    double of[MOST_UNKNOWNS];
} Values;

typedef struct {
    size_t unknowns, residuals;
    Values low, high; /* which may be infinite */
    bool is_rough;    /* it is to stop once no step would be significant beside the scatter */
} Problem;

typedef enum {
    SOLVER_STARTING,
    SOLVER_MEASURING,      /* a column of the Jacobian */
    SOLVER_MEASURING_BACK, /* the other end of a central difference */
    SOLVER_STEPPING,
    SOLVER_SETTLED,
    SOLVER_UNSETTLED, /* it has taken too many steps */
    SOLVER_FAILED     /* there are no residuals at the start */
} SolverState;

/* A zeroed one may be begun or freed. */
typedef struct {
    Problem problem;
    SolverState state;
    Values next; /* at which it wants the residuals */

    Values best;
    double cost;  /* the sum of squares there */
    double scale; /* the length of the vector of the things that are compared */
    ARRAY(double) residuals;

    /* The Jacobian, a column after another. It is then turned into U S, of its singular value
     * decomposition U S V', with each unknown measured in its `sizes`. */
    ARRAY(double) columns;
    Values directions[MOST_UNKNOWNS]; /* the columns of V */
    Values singular, along;           /* S, and the residuals' components along U */
    Values sizes, largest, norms;
    bool is_held[MOST_UNKNOWNS]; /* at a bound */

    size_t column, retries, steps;
    double increment, first_end; /* of the difference that is being taken */
    bool is_central;             /* it takes central differences, for the last digits */
    double radius, damping;
    double step_length, predicted_gain; /* of the step that is being tried */
    bool is_corrected;
} LeastSquares;

void least_squares_begin(LeastSquares *solver, Problem problem, Values start);
void least_squares_free(LeastSquares *solver);

static inline bool least_squares_is_busy(const LeastSquares *solver)
{
    return solver->state < SOLVER_SETTLED;
}

/* Takes the residuals at `next`, and the length of the vector of the things that they compare.
 * NULL, or any NAN, means that those values are impossible. */
void least_squares_take(LeastSquares *solver, const double *residuals, double scale);

/* The rest are for a solver that has stopped, and has not failed. */

/* Of an unknown, if each residual has a standard deviation of 1. */
double least_squares_error(const LeastSquares *solver, size_t unknown);
/* How much of one unknown is spent on fitting this residual, from 0 to 1. */
double least_squares_leverage(const LeastSquares *solver, size_t residual);
/* A bit for each unknown that can change, alone or with others, and leave the residuals the same.
 */
unsigned least_squares_undetermined(const LeastSquares *solver);

#endif
