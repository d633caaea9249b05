/* Turns an island's series into the paths and reactions that the rest of the engine reads. */
#ifndef PHYSICS_SERIES_PATHS_H
#define PHYSICS_SERIES_PATHS_H

#include "physics/series/step_size.h"

/* Each member must have a path to be filled in. */
void paths_store(Island *island, SeriesStep step);

#endif
