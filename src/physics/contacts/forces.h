/* The contact forces within one island. */
#ifndef PHYSICS_CONTACTS_FORCES_H
#define PHYSICS_CONTACTS_FORCES_H

#include "physics/contacts/island.h"

/* Gives each member its motion for the coming step, or puts the island to sleep. */
void forces_solve_island(RestingSet *resting, Solvers *solvers, Node *nodes, uint32_t root);

#endif
