/* An island whose motion is worked out as a Taylor series. It is gathered afresh at each of its
 * events, and carries nothing over but the size of its step:
 *
 *   reactions.c  finds which of its constraints bear a load and which contacts slip;
 *   expand.c     works out the series of the motion;
 *   step.c       finds how long that holds, and stores it.
 *
 * islands/mode.c calls them in that order. This is the working space that they share. */
#ifndef PHYSICS_SERIES_ISLAND_H
#define PHYSICS_SERIES_ISLAND_H

#include "physics/broadphase/neighbours.h"
#include "physics/collision/narrowphase.h"
#include "physics/core/ledger.h"
#include "physics/forces/expansion.h"
#include "physics/solver/pivoting.h"

/* A span grows by at most this factor from step to step. */
#define MOST_GROWTH 1024.0

typedef enum {
    ROLE_LINK,
    ROLE_CONTACT,
    ROLE_RESISTANCE, /* see resistance.h */
} Role;

/* A constraint that may bear a load, since it is at its limit and not leaving it. It has the row
 * with the same index in the system. */
typedef struct {
    Constraint constraint;
    Role role;
    Gap gap;         /* of a contact */
    bool is_at_rest; /* the ball, for a resistance */
    Vec load;        /* its force and its friction, as reactions.c has shared them out */
    double slip;     /* the acceleration across it that this leaves */
    Polynomial force, friction;
} ActiveConstraint;

/* The series of the term with the same index in the system. */
typedef struct {
    VecPolynomial direction, velocity;
    VecPolynomial span; /* only for a string with several legs */
    Polynomial length;
} LegSeries;

/* Two balls that touch, and become a contact if they turn out to press. */
typedef struct {
    Id ball, other;
} Nearby;

/* For the balls that have no mass: see balance.h. The matrices have two rows for each of them. */
typedef struct {
    bool is_needed;
    double greatest; /* stiffness, in any way at all */
    ARRAY(double) free, stiffness, numbers;
    ARRAY(double) accelerations; /* term by term, in the ways that they are free to move */
} Balance;

typedef struct {
    Space *space;
    Ledger *ledger;
    Grid *grid;
    System *system; /* whose bodies are the particles */
    Pivoting *pivoting;

    Expansion series;
    ARRAY(ActiveConstraint) constraints;
    ARRAY(LegSeries) legs;
    ARRAY(Constraint) slack; /* of links, short of their limits */
    ARRAY(Nearby) nearby;
    Balance balance;
    size_t gathered; /* particles whose links and contacts have been listed */
    bool has_extreme_mass_ratio;
    bool is_projected; /* so its places and velocities need not stay as they were given */
    bool meets_pile;   /* it leans on one, or is linked to one */
    double speed_scale, acceleration_scale;
    double direction_noise; /* of its constraints, in radians */
    double rate;            /* one over its natural time */
} Island;

#define EACH_CONSTRAINT(active, island)                                                            \
    for (ActiveConstraint * (active) = (island)->constraints.items;                                \
         (active) != ARRAY_END((island)->constraints); (active)++)

/* An acceleration that counts as none, in deciding what bears a load. */
static inline double island_noise(const Island *island)
{
    return (10 * COMPONENT_NOISE + island->direction_noise) * island->acceleration_scale +
           island->series.speed_noise * island->series.rate;
}

static inline Row *row_of(const Island *island, const ActiveConstraint *active)
{
    return &island->system->rows.items[active - island->constraints.items];
}

/* What the system has for a particle: a velocity, an acceleration or a shift. */
static inline Vec *solution_of(const Island *island, const Particle *particle)
{
    return &island->system->bodies.items[particle - island->series.particles.items].velocity;
}

/* A force no larger than this is rounding. */
static inline double force_noise(const Island *island, const ActiveConstraint *active)
{
    return system_impulse_for(island->system, row_of(island, active), island_noise(island)) +
           COMPONENT_NOISE * (fabs(active->force.term[0]) + fabs(active->friction.term[0]));
}

static inline bool is_resistance(const ActiveConstraint *active)
{
    return active->role == ROLE_RESISTANCE;
}

static inline bool is_closed(const Island *island, const ActiveConstraint *active)
{
    return row_of(island, active)->state == ROW_ENFORCED || active->role == ROLE_RESISTANCE;
}

static inline ActiveConstraint *island_add_constraint(Island *island, const Constraint *constraint,
                                                      Role role)
{
    SPACE_RESERVE(island->space, island->constraints, island->constraints.count + 1);
    ActiveConstraint *active = &island->constraints.items[island->constraints.count++];
    active->constraint = *constraint;
    active->role = role;
    active->is_at_rest = false;
    return active;
}

static inline LegSeries *series_of_term(const Island *island, const JacobianTerm *term)
{
    return &island->legs.items[term - island->system->terms.items];
}

/* Once the series is known: the speed along a constraint that is closed, or its slip. */
Polynomial island_speed(const Island *island, const ActiveConstraint *active, bool is_slip);

/* expand.c */

/* Takes the particles' places and velocities from their bodies, as the first terms. */
void expand_begin(Island *island);

/* Sets up term k in the system: the accelerations that the forces would give, and the rows'
 * targets. */
void expand_load(Island *island, size_t k);

/* Works out the forces alone. */
void expand_first(Island *island);
/* Works out so many terms, with the rows' states as they are. The rest are zero. */
void expand_all(Island *island, size_t order);

/* reactions.c */

/* Leaves the island's system factored, and solved for the present accelerations. False if there is
 * no answer, as can happen with friction (Painleve's paradox). */
bool reactions_find(Island *island);

/* Makes a row for each of the island's constraints. */
void reactions_begin(Island *island);

#endif
