/* Places the balls of a fill. A seed must keep its layout in every release, so the order in which
 * fill.c draws its random numbers is part of the scene format. */
#ifndef PHYSICS_WORLD_FILL_H
#define PHYSICS_WORLD_FILL_H

#include "base/random.h"
#include "physics/broadphase/neighbours.h"

/* A fill whose balls have their indices, and will get their places at the start. */
typedef struct {
    Rect area;
    double speed, temperature;
    Id first;
    uint32_t count;
    uint32_t first_wall, wall_count; /* in the space's enclosures */
} Fill;

/* False, with none placed, if they do not fit. */
bool fill_place(Grid *grid, const Fill *fill, Random *random);

#endif
