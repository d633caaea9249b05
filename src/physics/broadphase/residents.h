/* Lists the balls in a block of cells, along with any of distant cells in the same buckets. */
#ifndef PHYSICS_BROADPHASE_RESIDENTS_H
#define PHYSICS_BROADPHASE_RESIDENTS_H

#include "physics/broadphase/cells.h"

static ALWAYS_INLINE Id *copy_three_cells(const Level *level, const Body *bodies, Cell first,
                                          Cell step, Id *end)
{
    const Bucket *a = level_bucket(level, first);
    const Bucket *b = level_bucket(level, (Cell){first.x + step.x, first.y + step.y});
    const Bucket *c = level_bucket(level, (Cell){first.x + 2 * step.x, first.y + 2 * step.y});
    return bucket_copy(c, bodies, bucket_copy(b, bodies, bucket_copy(a, bodies, end)));
}

/* The block is one cell, three in a line, or three by three. Writes at `end`, within the grid's
 * `residents`, which have room for every ball and a few more. Returns the new end. */
static ALWAYS_INLINE Id *copy_residents(const Grid *grid, const Level *level, Block block, Id *end)
{
    const Body *bodies = grid->space->bodies.items;
    const Cell step = {block.high.x > block.low.x, block.high.y > block.low.y};
    if (step.x + step.y == 0)
        return bucket_copy(level_bucket(level, block.low), bodies, end);
    if (step.x + step.y == 1)
        return copy_three_cells(level, bodies, block.low, step, end);
    const Cell along_row = {1, 0};
    end = copy_three_cells(level, bodies, block.low, along_row, end);
    end = copy_three_cells(level, bodies, (Cell){block.low.x, block.low.y + 1}, along_row, end);
    return copy_three_cells(level, bodies, (Cell){block.low.x, block.high.y}, along_row, end);
}

/* NULL when memory runs out. */
static inline Id *residents_start(Grid *grid)
{
    return space_check(grid->space,
                       ARRAY_RESERVE(grid->residents, grid->space->bodies.count + BUCKET_SLOTS))
               ? grid->residents.items
               : NULL;
}

#endif
