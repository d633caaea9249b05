/* Lists the small balls in a block of cells, along with any of distant cells in the same buckets.
 */
#ifndef PHYSICS_RESIDENTS_H
#define PHYSICS_RESIDENTS_H

#include "physics/world.h"

static inline Id *copy_three_cells(const CaromWorld *world, Cell first, Cell step, Id *end)
{
    const Grid *grid = &world->grid;
    const Body *bodies = world->bodies.items;
    const Bucket *a = grid_bucket(grid, first);
    const Bucket *b = grid_bucket(grid, (Cell){first.x + step.x, first.y + step.y});
    const Bucket *c = grid_bucket(grid, (Cell){first.x + 2 * step.x, first.y + 2 * step.y});
    return bucket_copy(c, bodies, bucket_copy(b, bodies, bucket_copy(a, bodies, end)));
}

/* The block is one cell, three in a line, or three by three. The list has room for one more, and
 * lasts until the next call. */
static inline IdList residents_of(CaromWorld *world, Block block)
{
    if (!world_check(world,
                     ARRAY_RESERVE(world->scratch.residents, world->bodies.count + BUCKET_SLOTS)))
        return (IdList){0};
    IdList list = world->scratch.residents;
    const Cell step = {block.high.x > block.low.x, block.high.y > block.low.y};
    Id *end = list.items;
    if (step.x + step.y == 2) {
        const Cell along_row = {1, 0};
        end = copy_three_cells(world, block.low, along_row, end);
        end = copy_three_cells(world, (Cell){block.low.x, block.low.y + 1}, along_row, end);
        end = copy_three_cells(world, (Cell){block.low.x, block.high.y}, along_row, end);
    } else if (step.x + step.y == 1) {
        end = copy_three_cells(world, block.low, step, end);
    } else {
        end = bucket_copy(grid_bucket(&world->grid, block.low), world->bodies.items, end);
    }
    list.count = (size_t)(end - list.items);
    return list;
}

#endif
