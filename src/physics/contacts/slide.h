/* A ball held by straight walls alone. Its acceleration is constant, so its motion stays exact. */
#ifndef PHYSICS_CONTACTS_SLIDE_H
#define PHYSICS_CONTACTS_SLIDE_H

#include "physics/collision/narrowphase.h"
#include "physics/core/ledger.h"

/* Decides whether a ball outside the resting set flies, slides or stays put, and sets its forces.
 */
void slide_settle(Ledger *ledger, Id ball, Neighbours neighbours);

/* How long a sliding ball's forces hold: until its slip stops or its wall ends. */
double slide_duration(const Space *space, Id ball);

#endif
