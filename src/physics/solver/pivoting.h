/* Solves a modest number of constraints exactly, by principal pivoting: guess which of them bear a
 * load, solve for those as equations, change one guess that proves wrong, and repeat.
 *
 * It speaks of velocities and impulses, and serves as well for accelerations and forces. */
#ifndef PHYSICS_SOLVER_PIVOTING_H
#define PHYSICS_SOLVER_PIVOTING_H

#include "physics/solver/solver.h"

#define NO_ROW UINT32_MAX

typedef enum { ROW_ENFORCED, ROW_AT_LOW, ROW_AT_HIGH } RowState;

typedef struct {
    Tie tie;
    /* For friction, the bounds are instead this share of the impulse in an earlier row. */
    uint32_t normal_row;
    double friction;
    RowState state;
    bool is_settled; /* its state is known, and is not to be changed */

    /* The rest is the solver's own. */
    uint32_t first;       /* of the earlier rows that it has anything to do with */
    size_t offset;        /* of its entries in the two factors */
    double inverse_pivot; /* 0 if it says nothing that the earlier rows have not */
    double response;      /* the speed that a unit impulse of its own gives it */
} Equation;

typedef struct {
    ARRAY(SolverBody) bodies; /* with their velocities before any impulse */
    ARRAY(Equation) rows;
    ARRAY(Vec) velocities;      /* after them */
    ARRAY(uint32_t) first_rows; /* for each body */
    ARRAY(double) lower, upper, impulses;
    uint64_t work;
    bool is_contradictory; /* the last search has shown that there is no answer */
} Pivoting;

/* Empties it, and makes room for so many. These two fail when memory runs out. */
bool pivoting_begin(Pivoting *system, size_t bodies, size_t rows);
/* Once all the bodies and rows are in. */
bool pivoting_plan(Pivoting *system);

/* Returns its index. */
uint32_t pivoting_add(Pivoting *system, Tie tie);

/* An LU factoring, for the rows' present states. */
void pivoting_factor(Pivoting *system);
/* Finds the impulses and the velocities for those states. Without `with_bounds`, a row that is at a
 * constant bound gives nothing, as is right for a correction or a derivative. */
void pivoting_solve(Pivoting *system, bool with_bounds);
/* Finds the states too. Speeds below `noise` are rounding. False if it finds no answer. */
bool pivoting_search(Pivoting *system, double noise);

/* The impulses with which the other rows would balance a unit one in this row, in `impulses`. */
void pivoting_balance(Pivoting *system, uint32_t row);

/* The impulse that counts as rounding in a row, after a solution. */
double pivoting_tolerance(const Pivoting *system, uint32_t row, double noise);

/* How far a row's speed is above its target, after a solution. */
static inline double pivoting_surplus(const Pivoting *system, uint32_t row)
{
    const Tie *tie = &system->rows.items[row].tie;
    return tie_speed(tie, system->velocities.items[tie->a], system->velocities.items[tie->b]) -
           tie->target;
}

static inline bool pivoting_is_redundant(const Pivoting *system, uint32_t row)
{
    return system->rows.items[row].inverse_pivot == 0;
}

#endif
