/* A ball held by straight walls alone. Its acceleration is constant, so its motion stays exact. */
#ifndef PHYSICS_CONTACTS_SLIDE_H
#define PHYSICS_CONTACTS_SLIDE_H

#include "physics/collision/narrowphase.h"
#include "physics/core/ledger.h"

/* Sets the forces on a ball that straight walls hold up. False, with nothing changed, if none do.
 */
bool slide_find_support(Ledger *ledger, Id ball, Neighbours neighbours);

/* How long a sliding ball's forces hold: until its slip stops or its wall ends. */
double slide_duration(const Space *space, Id ball);

#endif
