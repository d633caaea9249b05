/* Which cells a fixture or a large ball must mark. */
#ifndef PHYSICS_COVER_H
#define PHYSICS_COVER_H

#include "physics/grid.h"

/* An estimate of the number of cells if their side were `side`; INFINITY beyond the grid's rim. */
double cover_size(const CaromWorld *world, Id id, double side);

/* Whether so many cells are too many to mark. */
bool cover_is_too_large(const Grid *grid, double size);

/* Lists the cells in world->scratch.cover. False, with none listed, if there are too many. */
bool cover_list(CaromWorld *world, Id id);

#endif
