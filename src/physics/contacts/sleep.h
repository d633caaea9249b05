/* An island that its forces hold still goes to sleep, and costs nothing until it is disturbed. */
#ifndef PHYSICS_CONTACTS_SLEEP_H
#define PHYSICS_CONTACTS_SLEEP_H

#include "physics/contacts/island.h"

/* Call it at each step, once the forces are known. `sleep_speed` is the fastest that counts as
 * still. */
bool sleep_is_due(const RestingSet *resting, const Island *island, double sleep_speed);
void sleep_begin(RestingSet *resting, const Island *island);

#endif
