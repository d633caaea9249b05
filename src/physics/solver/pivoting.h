/* Solves a modest system exactly, by block principal pivoting (Judice and Pires, 1994): guess which
 * rows bear a load, solve for those as equations, change the guesses that prove wrong, and repeat.
 *
 * Where rows say the same thing, as two legs of a table do, they share the load as stiff springs
 * would. So the answer does not depend on their order. */
#ifndef PHYSICS_SOLVER_PIVOTING_H
#define PHYSICS_SOLVER_PIVOTING_H

#include "physics/solver/skyline.h"

/* A row that is enforced, or its friction. */
typedef struct {
    uint32_t row;
    bool is_friction;
    double lean; /* the friction that goes with each unit of its impulse, if it slips */
    double compliance;
    uint32_t first; /* of the earlier equations that it has anything to do with */
    size_t offset;  /* of its entries in the two factors */
    double diagonal, inverse_pivot;
    bool is_redundant; /* its pivot is only rounding */
} Equation;

/* A body in an equation. */
typedef struct {
    uint32_t equation, body;
    uint32_t earlier; /* of the same body, or NO_ID */
    Vec gradient;
    Vec gain; /* of velocity, for a unit impulse */
} Entry;

typedef struct {
    System *system;
    Ordering ordering;
    IdList row_order, tallies;
    ARRAY(Equation) equations;
    ARRAY(Entry) entries;
    IdList last_entries; /* for each body */
    ARRAY(double) lower, upper, unknowns;
    /* Where a lever has more supports than it needs: sets of impulses that cancel each other. */
    ARRAY(double) self_stresses;
    ARRAY(Vec) free_velocities;
    bool is_singular;   /* some of the equations say the same */
    size_t redundant;   /* how many of them say nothing new */
    double least_pivot; /* of the others, as a share of its diagonal */
    int passes;         /* that a solution takes, to refine it */
} Pivoting;

typedef enum {
    PIVOTING_SOLVED,
    PIVOTING_CONTRADICTION, /* no impulses can do it; it leaves huge ones that come nearest */
    PIVOTING_FAILED,        /* it leaves the system as it was */
} PivotingResult;

/* Call it once all the bodies and rows are in. */
void pivoting_plan(Pivoting *pivoting);

/* Finds the rows' states, impulses and velocities, with no warm start. Speeds below `noise` are
 * rounding. It fails if that is too much work, or if friction leaves no answer (Painleve's
 * paradox). For a row that is bounded by a disc it takes the tangent that is square to the row,
 * and series/resistance.c turns the row until that is the right one. */
PivotingResult pivoting_search(Pivoting *pivoting, double noise);

/* An LU factoring, for the rows' present states. False if that is too much work. */
bool pivoting_factor(Pivoting *pivoting);
/* After a factoring: enforces one of a row's two states if it is idle, unless something else holds
 * that motion already, or all but does and `may_be_weak` is false. Returns whether it did. */
bool pivoting_engage(Pivoting *pivoting, uint8_t *state, bool may_be_weak);
/* Finds the impulses and the velocities for those states. Without `with_bounds`, a row that is at a
 * bound gives nothing, as is right for a correction. */
void pivoting_solve(Pivoting *pivoting, bool with_bounds);
/* The same from the impulses that the rows hold, which the bodies have not been given. Rows that
 * say the same keep their shares of the load. */
void pivoting_improve(Pivoting *pivoting, bool with_bounds);
/* Whether that solution calls for no other states. */
bool pivoting_states_hold(const Pivoting *pivoting, double noise);

#endif
