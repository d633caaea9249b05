/* A group: bodies whose motions depend on each other, through links, attraction or lasting contact.
 *
 * It is formed afresh at each of its events, and carries nothing over but the size of its step:
 *
 *   gather.c     finds its members, and the constraints that are at their limits;
 *   reactions.c  finds which of those bear a load, and which contacts slip;
 *   project.c    takes out what rounding has left against them;
 *   expand.c     works out the Taylor series of the motion;
 *   switches.c   finds how long that series holds.
 *
 * form.c calls them in that order. This is the working space that they share. */
#ifndef PHYSICS_GROUPS_GROUP_H
#define PHYSICS_GROUPS_GROUP_H

#include "physics/broadphase/neighbours.h"
#include "physics/collision/narrowphase.h"
#include "physics/contacts/resting.h"
#include "physics/forces/series.h"
#include "physics/solver/pivoting.h"

typedef enum {
    ROLE_LINK,
    ROLE_CONTACT,
    ROLE_HOLD,        /* a resistance on a ball at rest, along the way that it would go */
    ROLE_HOLD_ACROSS, /* and across that; it comes next in the list */
} Role;

/* A constraint that may bear a load, since it is at its limit and not leaving it. */
typedef struct {
    Constraint constraint;
    Role role;
    Gap gap;          /* of a contact */
    double tolerance; /* of its gap */
    double friction, static_friction;
    uint32_t a, b;              /* particles */
    uint32_t row, friction_row; /* in the system; the second may be NO_ROW */

    /* Series. A pulley has a leg for each body; anything else has one, from b to a. */
    VecPolynomial legs[2], directions[2], velocity, push;
    Polynomial lengths[2], force, friction_force;
} Active;

/* Two balls that touch, and become a contact if they turn out to press. */
typedef struct {
    Id ball, other;
} Nearby;

typedef struct {
    Space *space;
    Ledger *ledger;
    Grid *grid;
    RestingSet *resting;
    Pivoting *system;

    Expansion series;
    ARRAY(Active) actives;
    ARRAY(Constraint) slack; /* of links, short of their limits */
    ARRAY(Nearby) nearby;
    size_t gathered; /* particles whose links and contacts have been listed */
    double speed_scale, acceleration_scale;
    bool meets_pile;
    bool is_preview; /* before the first event: it must leave every place and velocity as given */
} Group;

#define EACH_IN_GROUP(particle, group)                                                             \
    for (Particle * (particle) = &(group)->series.particles.items[1];                              \
         (particle) < (group)->series.particles.items + (group)->series.particles.count;           \
         (particle)++)

/* An acceleration that counts as none, in deciding what bears a load. */
static inline double group_noise(const Group *group)
{
    return 1e-11 * group->acceleration_scale;
}

static inline RowState group_state(const Group *group, uint32_t row)
{
    return group->system->rows.items[row].state;
}

static inline bool active_is_closed(const Group *group, const Active *active)
{
    return group_state(group, active->row) == ROW_ENFORCED || active->role == ROLE_HOLD;
}

/* Whether friction or resistance is at its limit, and so may be doing work. */
static inline bool active_slips(const Group *group, const Active *active)
{
    const uint32_t row = active->role == ROLE_HOLD ? active->row : active->friction_row;
    return row != NO_ROW && active_is_closed(group, active) &&
           group_state(group, row) != ROW_ENFORCED;
}

#endif
