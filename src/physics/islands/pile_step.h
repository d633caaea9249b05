/* One step of a pile: find its contacts, solve each component, and let the pile split. */
#ifndef PHYSICS_ISLANDS_PILE_STEP_H
#define PHYSICS_ISLANDS_PILE_STEP_H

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

/* Gives every member its motion, or sends it to sleep or out of the pile. */
void pile_step_take(PileStep *step, uint32_t index);

/* Whether a member is too slow to have an impact, or to sink too deep, before the next step. Of two
 * such members neither need predict; of any other two, the one who is not will. */
bool pile_step_is_calm(const Space *space, const Node *node);

#endif
