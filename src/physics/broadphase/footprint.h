/* The cells from which a ball could touch a fixture, or a much larger ball. */
#ifndef PHYSICS_BROADPHASE_FOOTPRINT_H
#define PHYSICS_BROADPHASE_FOOTPRINT_H

#include "physics/broadphase/cells.h"

/* The points within `outer` of a segment and not within `inner` of it, in cells. */
typedef struct {
    Vec start, end;
    double outer, inner;
} Region;

/* In cells: how far a large ball may move before its region is out of date. */
#define FOOTPRINT_LEEWAY 0.4

Region region_of_fixture(const Grid *grid, const Fixture *fixture, double side);
Region region_of_ball(const Grid *grid, Id ball, double side);

/* An estimate of the number of cells; INFINITY beyond the grid's rim. */
double footprint_size(Region region);

/* Whether so many cells are too many to go through. */
bool footprint_is_too_large(const Grid *grid, double size);

/* Lists the cells in the grid's `footprint`. False, with none listed, if there are too many. */
bool footprint_list(Grid *grid, Region region);

#endif
