/* One step of the resting set: find its contacts, and solve them island by island. */
#ifndef PHYSICS_CONTACTS_STEP_H
#define PHYSICS_CONTACTS_STEP_H

#include "physics/broadphase/neighbours.h"
#include "physics/contacts/island.h"

typedef struct {
    Space *space;
    Grid *grid;
    RestingSet *resting;
    Solvers *solvers;
    ARRAY(Node) nodes; /* working space: one for each member */
    ContactList old_contacts;
} ContactStep;

/* Sets every member's forces, and marks those that leave or go to sleep. */
void step_solve(ContactStep *step);

/* Whether the member is too slow to have an impact, or to sink too deep, before the next step. Of
 * two such members neither need predict; of any other two, the one who is not will. */
bool step_is_calm(const ContactStep *step, size_t member);

/* Drops the members that have left or gone to sleep. */
void step_finish(ContactStep *step);

#endif
