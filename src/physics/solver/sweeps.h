/* Solves a system of any size roughly, by projected Gauss-Seidel: mend each row in turn, over and
 * over. Alone that carries a force down a deep pile too slowly, so each sweep also carries on in
 * the direction of the earlier ones: the nonsmooth nonlinear conjugate gradient method of
 * Silcowitz-Hansen, Niebe and Erleben (2010). */
#ifndef PHYSICS_SOLVER_SWEEPS_H
#define PHYSICS_SOLVER_SWEEPS_H

#include "physics/solver/system.h"

/* Sweeps find only what must be added to the impulses, which needs few digits. So they work in
 * single precision, on four rows at once, and start afresh from the sum if more digits are wanted.
 * This is iterative refinement. */
enum { BATCH = 4 };
typedef float Floats __attribute__((vector_size(BATCH * sizeof(float))));

/* What has been added to an impulse, as the speed that it gives its own row; its change in the
 * last sweep; and its search direction. */
typedef struct {
    Floats value, change, direction;
} Unknown;

/* The fast case: plain contacts with no ball in common, side by side. A lane with no row joins the
 * ground to itself. */
typedef struct {
    uint32_t a[BATCH], b[BATCH];
    Floats normal_x, normal_y;
    Floats shortfall;        /* of the speed from its target, before the sweeps */
    Floats least;            /* the value that leaves no impulse at all */
    Floats share_a, share_b; /* of a change in the speed, that each body takes */
    Floats mass;
    Unknown impulse;
} Batch;

typedef struct {
    Floats friction;
    Floats slip, given; /* before the sweeps; the second is the impulse, as a speed */
    Unknown impulse;
} FrictionBatch;

/* Any other row. Its first two lanes are the impulse along it and the friction across it. */
typedef struct {
    Row *row;
    double mass;
    Vec speeds; /* before the sweeps */
    Unknown impulse;
} GeneralRow;

typedef struct {
    System *system;
    double speed, inverse_mass; /* the units, which keep the numbers within a float's range */
    /* What has been added to the bodies' velocities, as x and y for each in turn; the same before
     * the last sweep; and the search direction. */
    ARRAY(Floats) gains, earlier_gains, directions;
    ARRAY(Batch) batches;
    IdList lanes;   /* for each row, its place among the lanes of all the batches, or NO_ID */
    IdList colours; /* for each body, a bit for the colour of each of its rows */
    ARRAY(FrictionBatch) friction_batches; /* one for each batch, or none if all are smooth */
    ARRAY(GeneralRow) general_rows;
    ARRAY(Vec) totals; /* of the impulses on each body */
} Sweeps;

/* Goes on from the rows' impulses, which the bodies must have been given. It sweeps until no speed
 * changes by more than `tolerance`, and returns false if `most` sweeps do not suffice. */
bool sweeps_run(Sweeps *sweeps, double tolerance, size_t most);

/* How many times the sweeps a system needs for its unequal masses: light balls pass on the push of
 * a heavy one only a little at a time. At least 1. */
double sweeps_for_masses(const System *system);

/* Scales all the impulses alike so that, taken together, they do no more work than their targets
 * ask. An unfinished answer then cannot feed energy into a pile, or let it all sink. A finished one
 * is left alone unless it clearly feeds energy in. */
void sweeps_balance(Sweeps *sweeps, bool is_finished);

#endif
