/* Finds the impulses that satisfy many contacts at once. It knows nothing of worlds or of time:
 * impacts at one instant and the ticks of a crowd both use it. */
#ifndef PHYSICS_SOLVER_H
#define PHYSICS_SOLVER_H

#include "physics/body.h"

/* The index of the body that stands for every fixture. */
enum { SOLVER_GROUND = 0 };

typedef struct {
    Vec velocity;
    double inverse_mass;
    Vec before, trend; /* the solver's own */
} SolverBody;

/* One contact: `a` must leave `b` along the normal at `target` or faster. */
typedef struct {
    uint32_t a, b;
    Vec normal; /* toward a */
    double target;
    double friction;
    double push, drag; /* impulses along and across the normal: a first guess, then the answer */
    double mass, push_change, drag_change, push_trend, drag_trend; /* the solver's own */
} Row;

typedef struct {
    ARRAY(SolverBody) bodies;
    ARRAY(Row) rows;
} Solver;

typedef enum { SOLVE_PUSH, SOLVE_DRAG, SOLVE_BOTH } Unknowns;

/* Empties the solver, leaving only the ground, and makes room so that adding cannot fail. */
bool solver_begin(Solver *solver, size_t bodies, size_t rows);

static inline uint32_t solver_add_body(Solver *solver, Vec velocity, double mass)
{
    solver->bodies.items[solver->bodies.count] =
        (SolverBody){.velocity = velocity, .inverse_mass = 1 / mass};
    return (uint32_t)solver->bodies.count++;
}

/* Adds a contact and applies its first guess to the bodies. */
void solver_add_row(Solver *solver, const Row *row);

/* Sweeps until no contact's speed changes by more than `tolerance`, at most `most` times.
 * Returns the sweeps made, or `most` + 1 if they did not suffice. */
size_t solver_run(Solver *solver, Unknowns unknowns, double tolerance, size_t most);

#endif
