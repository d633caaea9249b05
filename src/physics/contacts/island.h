/* An island: members of the resting set that are joined by contacts, and so are solved together. */
#ifndef PHYSICS_CONTACTS_ISLAND_H
#define PHYSICS_CONTACTS_ISLAND_H

#include "physics/contacts/resting.h"
#include "physics/solver/solver.h"

#define NO_MEMBER UINT32_MAX

/* What a step knows about the member with the same index. */
typedef struct {
    Neighbours neighbours;
    uint32_t root; /* of union-find: leads, by way of others, to the first member of its island */
    uint32_t next; /* in its island, or NO_MEMBER */
    uint32_t solver_index;
    bool sunk;    /* it overlaps something too deeply to sleep */
    bool exposed; /* it has a neighbour outside the set, or an initial gap */
    bool leaving; /* the set, awake */
} Node;

/* Gives each member its acceleration for the coming step, or puts the island to sleep. */
void island_solve(RestingSet *resting, Solver *solver, Node *nodes, uint32_t root);

#endif
