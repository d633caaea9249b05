/* The cells in which a fixture or a large ball needs a proxy. */
#ifndef PHYSICS_BROADPHASE_FOOTPRINT_H
#define PHYSICS_BROADPHASE_FOOTPRINT_H

#include "physics/broadphase/cells.h"

/* An estimate of the number of cells if their side were `side`; INFINITY beyond the grid's rim. */
double footprint_size(const Grid *grid, Id id, double side);

/* Whether so many cells are too many for proxies. */
bool footprint_is_too_large(const Grid *grid, double size);

/* Lists the cells in grid->footprint. False, with none listed, if there are too many. */
bool footprint_list(Grid *grid, Id id);

#endif
