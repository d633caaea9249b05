/* An island that jams goes on in contact steps. Those would jump over a formula's pole, or its
 * rapid switching, and give a wrong answer with no warning. */
#ifndef PHYSICS_ISLANDS_BLAME_H
#define PHYSICS_ISLANDS_BLAME_H

#include "physics/series/island.h"

/* Stops the world with an error, and returns true, if a formula is the cause of the island's jam.
 */
bool blame_formula(const Island *island, bool is_in_debt);

#endif
