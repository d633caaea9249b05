/* Keeps the grid up to date as balls move. */
#ifndef PHYSICS_BROADPHASE_GRID_H
#define PHYSICS_BROADPHASE_GRID_H

#include "physics/broadphase/cells.h"

/* The cells from which a ball could touch a fixture, or a much larger ball. */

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

/* Lists every fixture and placed ball afresh, in finest cells of this side. */
void grid_rebuild(Grid *grid, double side);
/* Lists the fixtures afresh, after they have changed. */
void grid_relist_fixtures(Grid *grid);
/* Sets the ball's level from its radius. False if it is too large for any. */
bool grid_choose_level(Grid *grid, Id ball);

/* The cell that holds a ball's centre, given its present motion. */
static inline Cell grid_cell_at(const Grid *grid, const Body *body, Motion motion)
{
    const Vec cells =
        carom_div(grid_motion(grid, body, motion).position, grid->levels[body->level].side);
    return (Cell){grid_index(cells.x), grid_index(cells.y)};
}

/* Sets the ball's cell from its position, without listing it. */
static inline void grid_locate(Grid *grid, Id ball)
{
    Body *body = body_of(grid->space, ball);
    body->cell = grid_cell_at(grid, body, motion_of(grid->space, ball));
}

/* For the two below. */
void grid_count_in_coarser_levels(Grid *grid, const Body *body, int change);

static ALWAYS_INLINE void grid_insert(Grid *grid, Id ball)
{
    const Body *body = body_of(grid->space, ball);
    if (body->ghost) { /* no ball looks for one */
        grid->ghost_count += !body->is_mover;
        return;
    }
    bucket_add(level_bucket(&grid->levels[body->level], body->cell), grid->space->bodies.items,
               ball);
    if (grid->level_count > 1)
        grid_count_in_coarser_levels(grid, body, 1);
}

static ALWAYS_INLINE void grid_remove(Grid *grid, Id ball)
{
    const Body *body = body_of(grid->space, ball);
    if (body->ghost) {
        grid->ghost_count -= !body->is_mover;
        return;
    }
    bucket_remove(level_bucket(&grid->levels[body->level], body->cell), grid->space->bodies.items,
                  ball);
    if (grid->level_count > 1)
        grid_count_in_coarser_levels(grid, body, -1);
}

/* Whether a ball of a coarse level has any of finer levels in the cells around it. */
bool grid_has_finer_balls_near(const Grid *grid, const Body *body);

/* How long until the ball leaves its cell, or must search again. Sets its exit side. On a
 * curved path this falls short, and the ball may then still be in its cell. */
double grid_time_to_exit(const Grid *grid, Body *body, Motion motion);
/* Moves the ball through its exit side. Returns the cells of its level that have come within its
 * reach. */
Block grid_cross(Grid *grid, Id ball);

/* For a ball that has left its cell. */
static inline void grid_relocate(Grid *grid, Id ball)
{
    grid_remove(grid, ball);
    grid_locate(grid, ball);
    grid_insert(grid, ball);
}

#endif
