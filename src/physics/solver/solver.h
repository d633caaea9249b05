/* Finds the impulses that satisfy many contacts at once. It knows nothing of worlds or of time:
 * impacts at one instant and the steps of the resting set both use it. */
#ifndef PHYSICS_SOLVER_SOLVER_H
#define PHYSICS_SOLVER_SOLVER_H

#include "base/lanes.h"
#include "physics/core/body.h"

#include <assert.h>

/* The index of the body that stands for every fixture. */
enum { SOLVER_GROUND = 0 };

typedef struct {
    Vec velocity;
    double inverse_mass;
} SolverBody;

/* One contact: `a` must leave `b` along the normal at `target` or faster. */
typedef struct {
    uint32_t a, b;
    Vec normal; /* toward a */
    double target;
    double friction;
    double normal_impulse, tangent_impulse; /* a warm start, and then the answer */
} Row;

/* A more general row, for a link: on_a . va + on_b . vb must be at the target, as far as an impulse
 * within the bounds can make it so. */
typedef struct {
    uint32_t a, b;
    Vec on_a, on_b;
    double target;
    double low, high;
    double impulse;       /* a warm start, and then the answer */
    double change, trend; /* as in an Unknown */
} Tie;

static inline double tie_speed(const Tie *tie, Vec of_a, Vec of_b)
{
    return carom_dot(tie->on_a, of_a) + carom_dot(tie->on_b, of_b);
}

/* The rest is the solver's own. A sweep reads all of it, so it is split by when it is needed. */

typedef struct {
    Vec before, trend;
} Drift;

/* An impulse that is being sought, its change in the last sweep, and its trend before that. */
typedef struct {
    Lanes value, change, trend;
} Unknown;

/* Two rows with no ball in common, side by side. A lane with no row joins the ground to itself. */
typedef struct {
    uint32_t a[LANES], b[LANES];
    LaneVec normal;
    Lanes target, mass;
    Unknown normal_impulse;
} RowPair;

typedef struct {
    Lanes friction;
    Unknown tangent_impulse;
    Row *rows[LANES];
} FrictionPair;

typedef struct {
    ARRAY(SolverBody) bodies;
    ARRAY(Row) rows;
    ARRAY(Tie) ties;
    ARRAY(Drift) drifts; /* one for each body */
    ARRAY(RowPair) row_pairs;
    ARRAY(FrictionPair) friction_pairs; /* one for each row pair */
    ARRAY(double) directions;           /* one for each row, for conjugate_gradient.c */
} Solver;

typedef enum { SOLVE_NORMAL, SOLVE_TANGENT, SOLVE_BOTH } Unknowns;

/* Empties the solver, leaving only the ground, and makes room for so many bodies and rows. */
bool solver_begin(Solver *solver, size_t bodies, size_t rows);

static inline uint32_t solver_add_body(Solver *solver, Vec velocity, double mass)
{
    solver->bodies.items[solver->bodies.count] = (SolverBody){velocity, 1 / mass};
    return (uint32_t)solver->bodies.count++;
}

/* On `a`. */
static inline Vec row_impulse(const Row *row)
{
    return carom_add_scaled(carom_scale(row->normal, row->normal_impulse), carom_perp(row->normal),
                            row->tangent_impulse);
}

/* Adds a contact and applies its first guess to the bodies. */
static inline void solver_add_row(Solver *solver, Row row)
{
    assert(row.a != row.b && solver->rows.count < solver->rows.capacity);
    SolverBody *a = &solver->bodies.items[row.a];
    SolverBody *b = &solver->bodies.items[row.b];
    const Vec impulse = row_impulse(&row);
    a->velocity = carom_add_scaled(a->velocity, impulse, a->inverse_mass);
    b->velocity = carom_add_scaled(b->velocity, impulse, -b->inverse_mass);
    solver->rows.items[solver->rows.count++] = row;
}

/* The same for a tie. False when memory runs out. */
bool solver_add_tie(Solver *solver, Tie tie);

/* Whether it has ties, or a body that moves whatever it hits. */
bool solver_is_general(const Solver *solver);

/* Sweeps until no contact's speed changes by more than `tolerance`, at most `most` times.
 * Returns the sweeps made, or `most` + 1 if they did not suffice. */
size_t solver_run(Solver *solver, Unknowns unknowns, double tolerance, size_t most);

/* Scales all the impulses alike so that, taken together, they do no more work than their targets
 * ask. An unfinished answer then cannot feed energy into a pile, or let it all sink. A finished one
 * is left alone unless it clearly feeds energy in. */
void solver_balance(Solver *solver, bool is_finished);

#endif
