/* Lists the balls and pegs that act at a distance. */
#ifndef PHYSICS_OBJECTS_SOURCES_H
#define PHYSICS_OBJECTS_SOURCES_H

#include "physics/core/space.h"

/* From the masses and the charges as they are now. Returns CAROM_TOO_MANY past the limit. */
CaromStatus sources_list(Space *space);

/* Whether there is room among them for so many more balls and pegs. */
bool sources_have_room(const Sources *sources, size_t balls, size_t pegs);

/* Whether they would all be within the limit, if their law were switched on. */
bool sources_would_fit(const Space *space, const Sources *sources);

/* Says that there would be too many. */
CaromStatus sources_refuse(Space *space, const Sources *sources, Id culprit);

#endif
