/* A wall or a point whose motion is given by a formula. It follows a path of its own, which is
 * renewed before the islands that it drives take their next steps. */
#ifndef PHYSICS_ISLANDS_DRIVE_H
#define PHYSICS_ISLANDS_DRIVE_H

#include "physics/series/island.h"

/* Gives the mover, whose body is up to date, a path from now on, or takes its path away if it has
 * no formula. The island serves as working space. */
void drive_renew(Island *island, const Mover *mover);

#endif
