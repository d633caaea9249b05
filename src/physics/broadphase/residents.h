/* Lists the small balls in a block of cells, along with any of distant cells in the same buckets.
 */
#ifndef PHYSICS_BROADPHASE_RESIDENTS_H
#define PHYSICS_BROADPHASE_RESIDENTS_H

#include "physics/broadphase/cells.h"

static inline Id *copy_three_cells(const Grid *grid, Cell first, Cell step, Id *end)
{
    const Body *bodies = grid->space->bodies.items;
    const Bucket *a = grid_bucket(grid, first);
    const Bucket *b = grid_bucket(grid, (Cell){first.x + step.x, first.y + step.y});
    const Bucket *c = grid_bucket(grid, (Cell){first.x + 2 * step.x, first.y + 2 * step.y});
    return bucket_copy(c, bodies, bucket_copy(b, bodies, bucket_copy(a, bodies, end)));
}

/* The block is one cell, three in a line, or three by three. The list has room for one more, and
 * lasts until the next call. */
static inline IdList residents_of(Grid *grid, Block block)
{
    if (!space_check(grid->space,
                     ARRAY_RESERVE(grid->residents, grid->space->bodies.count + BUCKET_SLOTS)))
        return (IdList){0};
    IdList list = grid->residents;
    const Cell step = {block.high.x > block.low.x, block.high.y > block.low.y};
    Id *end = list.items;
    if (step.x + step.y == 2) {
        const Cell along_row = {1, 0};
        end = copy_three_cells(grid, block.low, along_row, end);
        end = copy_three_cells(grid, (Cell){block.low.x, block.low.y + 1}, along_row, end);
        end = copy_three_cells(grid, (Cell){block.low.x, block.high.y}, along_row, end);
    } else if (step.x + step.y == 1) {
        end = copy_three_cells(grid, block.low, step, end);
    } else {
        end = bucket_copy(grid_bucket(grid, block.low), grid->space->bodies.items, end);
    }
    list.count = (size_t)(end - list.items);
    return list;
}

#endif
