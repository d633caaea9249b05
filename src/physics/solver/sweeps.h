/* Solves a system of any size roughly, by projected Gauss-Seidel: mend each row in turn, over and
 * over. Alone that carries a force down a deep pile too slowly, so each sweep also carries on in
 * the direction of the earlier ones: the nonsmooth nonlinear conjugate gradient method of
 * Silcowitz-Hansen, Niebe and Erleben (2010). */
#ifndef PHYSICS_SOLVER_SWEEPS_H
#define PHYSICS_SOLVER_SWEEPS_H

#include "base/lanes.h"
#include "physics/solver/system.h"

/* A body's velocity before the last sweep, and its part of the search direction. */
typedef struct {
    Vec before, direction;
} SweptBody;

/* An impulse that is being sought, its change in the last sweep, and its search direction. */
typedef struct {
    Lanes value, change, direction;
} Unknown;

/* The fast case: two plain contacts with no ball in common, side by side. A lane with no row joins
 * the ground to itself. */
typedef struct {
    uint32_t a[LANES], b[LANES];
    LaneVec normal;
    Lanes target, mass;
    Unknown impulse;
} RowPair;

typedef struct {
    Lanes friction;
    Unknown impulse;
} FrictionPair;

/* Any other row. Its lanes are the impulse along it and the friction across it. */
typedef struct {
    Row *row;
    double mass;
    Unknown impulse;
} GeneralRow;

typedef struct {
    System *system;
    ARRAY(SweptBody) swept_bodies; /* one for each body */
    ARRAY(RowPair) pairs;
    IdList paired_rows;                 /* the row in each lane, or NO_ID */
    ARRAY(FrictionPair) friction_pairs; /* one for each pair, or none if all are smooth */
    ARRAY(GeneralRow) general_rows;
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
