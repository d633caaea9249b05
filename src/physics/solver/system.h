/* A linear complementarity problem: the constraints as rows of a Jacobian. Impacts, series and
 * piles each build one, and each of the solvers reads it. They speak of velocities and impulses,
 * and serve as well for accelerations and forces, or for displacements. */
#ifndef PHYSICS_SOLVER_SYSTEM_H
#define PHYSICS_SOLVER_SYSTEM_H

#include "physics/core/constraint.h"
#include "physics/core/friction.h"

/* The index of the body that stands for every fixed thing. */
enum { GROUND = 0 };

typedef struct {
    Vec velocity;        /* the solvers change it in place */
    double inverse_mass; /* 0 for a driven wall */
} SolverBody;

/* A row's gradient is `direction` for body a, and the opposite for body b. */
typedef struct {
    uint32_t a, b;
    Vec direction;
} JacobianTerm;

typedef enum {
    ROW_ENFORCED, /* it is at its target */
    ROW_IDLE,     /* it gives nothing, since nothing is asked of it */
    ROW_AT_LOW,   /* its impulse is at a bound */
    ROW_AT_HIGH,
} RowState;

static inline bool is_at_bound(RowState state)
{
    return state == ROW_AT_LOW || state == ROW_AT_HIGH;
}

/* The speed that is summed over its terms must be at the target, as far as an impulse within the
 * bounds can make it so. With friction, the same goes for the speed across its terms, within
 * bounds of `friction` times the impulse. A resistance is a row bounded by a disc: its impulses
 * along and across, taken as a vector, are no longer than `high`. */
typedef struct {
    uint32_t first_term, term_count;
    double target, low, high;
    double friction;
    double impulse, friction_impulse; /* a warm start, and then the answer */

    /* Only pivoting.c reads these. */
    double slip_target;
    double given_friction;                /* that goes with a bound */
    double compliance;                    /* the slip that each unit of friction gives way by */
    uint8_t state, friction_state;        /* each a RowState */
    bool is_settled, friction_is_settled; /* the one state or the other is not to be changed */

    bool is_disc, is_of_lever;
} Row;

/* A body with no mass counts as this share of its mass_scale, and pivoting.c then takes the effect
 * of that out again. */
#define STAND_IN_SHARE 1e-5

typedef struct {
    uint32_t body;
    Vec gain; /* the part of its velocity that is from forces other than the rows' */
    Vec last; /* its velocity before the last pass */
} Massless;

typedef struct {
    Space *space;
    ARRAY(SolverBody) bodies;
    ARRAY(Massless) massless;
    IdList owners; /* the body of the space that each of those stands for */
    ARRAY(Row) rows;
    ARRAY(JacobianTerm) terms;
    bool has_lever;
    bool is_limited; /* by system_limit_masses */
} System;

/* Leaves only the ground, and makes room for so many rows, and for so many bodies and the driven
 * ones. */
void system_begin(System *system, size_t bodies, size_t rows);

static inline uint32_t system_add_body(System *system, Id body, Vec velocity, double mass)
{
    assert(system->bodies.count < system->bodies.capacity);
    const uint32_t index = (uint32_t)system->bodies.count++;
    if (mass == 0) {
        mass = STAND_IN_SHARE * mass_scale(system->space, body);
        SPACE_PUSH(system->space, system->massless, (Massless){.body = index});
    }
    system->bodies.items[index] = (SolverBody){velocity, 1 / mass};
    system->owners.items[index] = body;
    return dynamics_of(system->space, body)->index = index;
}

/* A body's index may be left over from an earlier system, so this one has the last word. */
static inline bool system_has(const System *system, Id body)
{
    const uint32_t index = dynamics_of(system->space, body)->index;
    return index < system->bodies.count && system->owners.items[index] == body;
}

/* A body that is not in the system yet comes in as it is now. NO_ID is the ground. */
static inline uint32_t system_index(System *system, Id body)
{
    if (body == NO_ID)
        return GROUND;
    const Dynamics *dynamics = dynamics_of(system->space, body);
    return system_has(system, body)
               ? dynamics->index
               : system_add_body(system, body, motion_of(system->space, body).velocity,
                                 dynamics->mass);
}

/* The commonest row: `a` must not approach `b`. */
static inline Row *system_add_contact(System *system, JacobianTerm term)
{
    assert(term.a != term.b && system->rows.count < system->rows.capacity);
    Row *row = &system->rows.items[system->rows.count++];
    /* A pile makes these by the thousand, and gcc clears a whole row slowly. */
    row->first_term = (uint32_t)system->terms.count;
    row->term_count = 1;
    row->high = INFINITY;
    row->target = row->low = row->friction = row->impulse = row->friction_impulse = 0;
    row->slip_target = row->given_friction = row->compliance = 0;
    row->state = row->friction_state = ROW_ENFORCED;
    row->is_settled = row->friction_is_settled = row->is_disc = row->is_of_lever = false;
    system->terms.items[system->terms.count++] = term;
    return row;
}

/* Makes a row one that is bounded by a disc. */
static inline void row_bound_by_disc(Row *row, double radius)
{
    row->is_disc = true;
    row->low = -radius;
    row->high = radius;
}

/* With no friction, and as it was last measured, which was at `time`. */
Row *system_add_constraint(System *system, const Constraint *constraint, double time);
/* Turns a constraint's row to where it has been measured since. */
void system_aim(System *system, const Row *row, const Constraint *constraint, double time);

#define EACH_ROW(row, system)                                                                      \
    for (Row * (row) = (system)->rows.items; (row) != ARRAY_END((system)->rows); (row)++)

#define EACH_TERM(term, system, row)                                                               \
    for (JacobianTerm * (term) = &(system)->terms.items[(row)->first_term];                        \
         (term) < (system)->terms.items + (row)->first_term + (row)->term_count; (term)++)

/* On a term's body a. */
static inline Vec term_impulse(const JacobianTerm *term, double impulse, double friction_impulse)
{
    return carom_add_scaled(carom_scale(term->direction, impulse), carom_perp(term->direction),
                            friction_impulse);
}

/* The velocity of a term's driven bodies, at which its impulse does work. */
static inline Vec term_driven_velocity(const System *system, const JacobianTerm *term)
{
    const SolverBody *a = &system->bodies.items[term->a];
    const SolverBody *b = &system->bodies.items[term->b];
    return carom_sub(b->inverse_mass == 0 ? b->velocity : (Vec){0, 0},
                     a->inverse_mass == 0 ? a->velocity : (Vec){0, 0});
}

/* Gives the bodies these impulses along a row and across it. */
static inline void system_push(System *system, const Row *row, double along, double across)
{
    EACH_TERM (term, system, row) {
        SolverBody *a = &system->bodies.items[term->a];
        SolverBody *b = &system->bodies.items[term->b];
        const Vec impulse = term_impulse(term, along, across);
        a->velocity = carom_add_scaled(a->velocity, impulse, a->inverse_mass);
        b->velocity = carom_add_scaled(b->velocity, impulse, -b->inverse_mass);
    }
}

/* x is the speed along a row, and y the slip across it. */
static inline Vec system_speeds(const System *system, const Row *row)
{
    Vec speeds = {0, 0};
    EACH_TERM (term, system, row) {
        const Vec relative = carom_sub(system->bodies.items[term->a].velocity,
                                       system->bodies.items[term->b].velocity);
        speeds = carom_add(speeds, (Vec){carom_dot(term->direction, relative),
                                         carom_cross(term->direction, relative)});
    }
    return speeds;
}

static inline void system_stand_still(System *system)
{
    for (size_t i = 0; i < system->bodies.count; i++)
        system->bodies.items[i].velocity = (Vec){0, 0};
}

/* The speed that a unit impulse along a row gives it. */
double system_response(const System *system, const Row *row);

bool system_acts_on_massless(const System *system, const Row *row);

/* The impulse in a row that gives the bodies about this speed. */
double system_impulse_for(const System *system, const Row *row, double speed);

double system_fastest(const System *system);

/* The heaviest mass that can squeeze a light ball: the second heaviest, unless a wall is there to
 * take the other side. */
double system_squeezing_mass(const System *system);

/* Rounding would lose the mass of a ball between much heavier things, so it counts as no lighter
 * than this share of them. One that only links hold can be lighter, down to the second share. */
#define LEAST_MASS_SHARE 1e-8
#define LEAST_LINKED_SHARE 1e-11

/* Raises the masses to that, before any impulse is given. Returns whether there was a need. */
bool system_limit_masses(System *system);

/* A driven wall moves whatever it hits. Where the balls cannot yield, the impulses grow without
 * end, and the wall has stalled. That is so if it gives more than a multiple of the `momentum` that
 * the balls have, and that they would have at its own speed. An answer that is only approximate
 * gets a smaller multiple. This marks such walls to be halted, and returns whether there are any;
 * the answer must not be used then. */
bool system_mark_stalled(System *system, double momentum, bool is_exact);

#endif
