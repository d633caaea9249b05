/* The members of a pile that contacts and links join at one step, and that are solved together. */
#ifndef PHYSICS_CONTACTS_COMPONENT_H
#define PHYSICS_CONTACTS_COMPONENT_H

#include "physics/broadphase/neighbours.h"
#include "physics/contacts/pile.h"
#include "physics/solver/solver.h"

#define NO_MEMBER UINT32_MAX

/* What a step knows about the member with the same index. */
typedef struct {
    Neighbours neighbours;
    Id body;
    uint32_t root;    /* of union-find: leads, by way of others, to the first of its component */
    uint32_t next;    /* in its component, or NO_MEMBER */
    uint32_t touches; /* on other balls */
    bool sunk;        /* it overlaps something too deeply to sleep */
    bool exposed;     /* it has a neighbour outside the pile, or an initial gap */
    bool shifted;     /* noticeably, out of an overlap */
} Node;

typedef struct {
    Ledger *ledger;
    Solver *solver;
    Pile *pile;
    Node *nodes;
    uint32_t root;
    size_t size, contacts, between_balls;
    size_t link_rows, resistances;
    Vec down;         /* the way that it would fall, or zero */
    double depth;     /* in balls */
    bool is_branched; /* a ball touches three others */
    bool is_sunk;
    bool is_stretched; /* one of its links is too far from its length */

    Id driven; /* a member that a moving wall touches or holds, or NO_ID */
} Component;

#define EACH_MEMBER(i, component)                                                                  \
    for (uint32_t i = (component)->root; (i) != NO_MEMBER; (i) = (component)->nodes[i].next)

static inline Member *member_of(const Component *component, uint32_t index)
{
    return &component->pile->members.items[index];
}

/* Fills in the rest from the first five fields. */
void component_survey(Component *component);

typedef void LinkVisitor(const Component *component, Link *link, const Constraint *constraint,
                         void *context);

/* Calls `visit` for each constraint of its links, always in the same order. */
void component_visit_links(const Component *component, LinkVisitor *visit, void *context);

/* A pile that its forces hold still goes to sleep, and costs nothing until it is disturbed. Call
 * it at each step, once the forces are known. */
bool sleep_is_due(const Component *component);

/* The split impulse: overlaps are corrected by a solution of their own, which moves the balls and
 * gives them no speed. Speed would add up along a deep pile, and throw its top off. */
void correct_overlaps(const Component *component, double sweeps);

#endif
