/* Where fixtures meet or cover each other, only one of them makes the contact. */
#ifndef PHYSICS_COLLISION_JOINTS_H
#define PHYSICS_COLLISION_JOINTS_H

#include "physics/collision/narrowphase.h"

/* Whether another fixture, no wider apart than this, makes the same contact or covers it. That is
 * how the two segments of a joint act as one wall. */
bool pair_is_hidden(const Space *space, const Pair *pair, const Gap *gap, Neighbours neighbours);

#endif
