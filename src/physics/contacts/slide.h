/* A ball held by one straight wall alone. Its acceleration is constant, so its motion stays exact.
 */
#ifndef PHYSICS_CONTACTS_SLIDE_H
#define PHYSICS_CONTACTS_SLIDE_H

#include "physics/collision/narrowphase.h"
#include "physics/core/ledger.h"

/* Sets the forces on a ball that such a wall holds up. False, with nothing changed, if none does.
 */
bool slide_find_support(Ledger *ledger, Id ball, Neighbours neighbours);

/* How long a sliding ball's forces hold: until its slip stops or its wall ends. */
double slide_duration(const Space *space, Id ball);

#endif
