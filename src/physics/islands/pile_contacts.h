/* Finds a pile's contacts, takes in what leans on it, and divides it into components. */
#ifndef PHYSICS_ISLANDS_PILE_CONTACTS_H
#define PHYSICS_ISLANDS_PILE_CONTACTS_H

#include "physics/contacts/component.h"

typedef struct {
    Space *space;
    Ledger *ledger;
    Grid *grid;
    Solver *solver;
    uint32_t pile;     /* that is being stepped */
    ARRAY(Node) nodes; /* one for each body that was a member */
    IdList driven;     /* a member of each component that a moving wall pushes */
} PileStep;

static inline Pile *pile_in(const PileStep *step)
{
    return &step->space->piles.items[step->pile];
}

/* For a pile whose members are up to date. Fills in the step's nodes. */
void pile_contacts_find(PileStep *step);

#endif
