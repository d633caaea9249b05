/* An island: members of the resting set that are joined by contacts, and so are solved together. */
#ifndef PHYSICS_CONTACTS_ISLAND_H
#define PHYSICS_CONTACTS_ISLAND_H

#include "physics/contacts/resting.h"
#include "physics/solver/strategy.h"

#define NO_MEMBER UINT32_MAX

/* What a step knows about the member with the same index. */
typedef struct {
    Neighbours neighbours;
    uint32_t root; /* of union-find: leads, by way of others, to the first member of its island */
    uint32_t next; /* in its island, or NO_MEMBER */
    uint32_t solver_index;
    bool sunk;    /* it overlaps something too deeply to sleep */
    bool exposed; /* it has a neighbour outside the set, or an initial gap */
    bool shifted; /* noticeably, out of an overlap */
    bool leaving; /* the set, awake */
} Node;

typedef struct {
    Solvers *solvers;
    Member *members;
    Node *nodes;
    uint32_t root;
    size_t size, contacts, between_balls;
    double lightest, heaviest;
    double depth; /* in balls */
    size_t ties;  /* the most that its links can have */
    GroupSize group_size;
    bool is_sunk;
    bool is_stretched; /* one of its links is too far from its length */
    bool is_driven;    /* by a wall that moves */
} Island;

#define EACH_MEMBER(i, island)                                                                     \
    for (uint32_t i = (island)->root; (i) != NO_MEMBER; (i) = (island)->nodes[i].next)

/* The least radius for each full step. */
static inline double natural_speed(const RestingSet *resting)
{
    return resting->least_radius / resting->full_step;
}

static inline Contact *contact_of(const RestingSet *resting, const Member *member, size_t index)
{
    return &resting->contacts.items[member->first_contact + index];
}

/* Whether a body, or NO_ID, is a driven wall that has not halted. */
static inline bool is_driving(const Space *space, Id body)
{
    return body != NO_ID && !is_dynamic(space, body) &&
           !(vec_is_zero(body_of(space, body)->velocity) &&
             vec_is_zero(traits_of(space, body)->acceleration));
}

static inline bool island_begin(const RestingSet *resting, const Island *island)
{
    const size_t walls = resting->space->movers.count > 0 ? island->contacts + island->ties : 0;
    return solvers_begin(island->solvers, island->size + walls, island->contacts);
}

/* The rest put things in the solver's terms. */
static inline uint32_t island_add_body(const RestingSet *resting, const Island *island, Id ball,
                                       Vec velocity)
{
    const double mass = greater(traits_of(resting->space, ball)->mass, island->lightest);
    return solver_add_body(&island->solvers->iterative, velocity, mass);
}

/* Of a member, a driven wall or the ground. Overlaps are eased with the walls standing still. */
static inline uint32_t island_index(const RestingSet *resting, const Island *island, Id body,
                                    bool is_easing)
{
    const Space *space = resting->space;
    if (is_dynamic(space, body))
        return island->nodes[traits_of(space, body)->member].solver_index;
    if (is_easing || !is_driving(space, body))
        return SOLVER_GROUND;
    return solvers_add_wall(island->solvers, body,
                            motion_at(space, body, space->now + resting->step).velocity);
}

static inline Row island_row(const RestingSet *resting, const Island *island, uint32_t member,
                             const Contact *contact, bool is_easing)
{
    return (Row){
        .a = island->nodes[member].solver_index,
        .b = is_fixture(contact->other)
                 ? island_index(resting, island, body_behind(resting->space, contact->other),
                                is_easing)
                 : island->nodes[traits_of(resting->space, contact->other)->member].solver_index,
        .normal = contact->normal};
}

#endif
