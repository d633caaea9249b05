/* Walks through the small balls that are listed in a block of at most nine cells.
 * Whether a cell is empty is a coin toss, so the lists are lined up and followed without a branch.
 * The walk may also yield balls of distant cells that share the same buckets. */
#ifndef PHYSICS_WALK_H
#define PHYSICS_WALK_H

#include "physics/grid.h"

enum { WALK_RING = 16 };

typedef struct {
    size_t waiting[WALK_RING]; /* ids, in a type that cannot alias the grid's own fields */
    size_t taken, added;
} Walk;

static inline void walk_add(Walk *walk, Id ball)
{
    walk->waiting[walk->added % WALK_RING] = ball;
    walk->added += ball != NO_ID;
}

static inline void walk_add_three(Walk *walk, const Grid *grid, Cell first, Cell step)
{
    walk_add(walk, grid_bucket(grid, first)->first_ball);
    walk_add(walk, grid_bucket(grid, (Cell){first.x + step.x, first.y + step.y})->first_ball);
    walk_add(walk,
             grid_bucket(grid, (Cell){first.x + 2 * step.x, first.y + 2 * step.y})->first_ball);
}

/* The block is one cell, three in a line, or three by three. */
static inline void walk_begin(Walk *walk, const Grid *grid, Block block)
{
    const Cell step = {block.high.x > block.low.x, block.high.y > block.low.y};
    const Cell along_row = {1, 0};
    walk->taken = walk->added = 0;
    if (step.x + step.y == 2) {
        walk_add_three(walk, grid, block.low, along_row);
        walk_add_three(walk, grid, (Cell){block.low.x, block.low.y + 1}, along_row);
        walk_add_three(walk, grid, (Cell){block.low.x, block.high.y}, along_row);
    } else if (step.x + step.y == 1) {
        walk_add_three(walk, grid, block.low, step);
    } else {
        walk_add(walk, grid_bucket(grid, block.low)->first_ball);
    }
}

static inline bool walk_has_more(const Walk *walk)
{
    return walk->taken < walk->added;
}

static inline Id walk_next(Walk *walk, const Body *bodies)
{
    const Id ball = (Id)walk->waiting[walk->taken++ % WALK_RING];
    walk_add(walk, bodies[ball].next_in_cell);
    return ball;
}

#endif
