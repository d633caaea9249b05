/* Walks through the small balls that are listed in a block of at most nine cells.
 * Whether a cell is empty is a coin toss, so the lists are lined up and followed without a branch.
 * The walk may also yield balls of distant cells that share the same buckets. */
#ifndef PHYSICS_WALK_H
#define PHYSICS_WALK_H

#include "physics/grid.h"

enum { WALK_RING = 16 };

typedef struct {
    Id waiting[WALK_RING];
    size_t taken, added;
} Walk;

static inline void walk_add(Walk *walk, Id ball)
{
    walk->waiting[walk->added % WALK_RING] = ball;
    walk->added += ball != NO_ID;
}

static inline void walk_begin(Walk *walk, const Grid *grid, Block block)
{
    walk->taken = walk->added = 0;
    for (int32_t y = block.low.y; y <= block.high.y; y++) {
        const Bucket *row = grid_bucket(grid, (Cell){0, y});
        for (int32_t x = block.low.x; x <= block.high.x; x++)
            walk_add(walk, row[(uint32_t)x & (grid->columns - 1)].first_ball);
    }
}

static inline bool walk_has_more(const Walk *walk)
{
    return walk->taken < walk->added;
}

static inline Id walk_next(Walk *walk, const Body *bodies)
{
    const Id ball = walk->waiting[walk->taken++ % WALK_RING];
    walk_add(walk, bodies[ball].next_in_cell);
    return ball;
}

#endif
