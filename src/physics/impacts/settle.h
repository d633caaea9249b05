/* After the impacts of an instant: has each participant's island, which has been dissolved, choose
 * how it goes on. */
#ifndef PHYSICS_IMPACTS_SETTLE_H
#define PHYSICS_IMPACTS_SETTLE_H

#include "physics/impacts/instant.h"

void settle_participants(Instant *instant);

#endif
