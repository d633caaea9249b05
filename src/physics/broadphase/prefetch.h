/* In a large world nearly every ball that is looked up has to come from main memory, and waiting
 * for it takes longer than the physics. Fetching ahead changes no result. */
#ifndef PHYSICS_BROADPHASE_PREFETCH_H
#define PHYSICS_BROADPHASE_PREFETCH_H

#include "physics/broadphase/cells.h"

/* Small worlds fit in the processor's cache. In middling ones only the cheap fetches pay. */
enum { PREFETCH_FROM_BALLS = 3000, PREFETCH_ALL_FROM_BALLS = 30000 };

/* The empty asm stops gcc from dropping a function that seems to do nothing. */
#define FETCH(address)                                                                             \
    do {                                                                                           \
        __builtin_prefetch(address);                                                               \
        __asm__ volatile("");                                                                      \
    } while (0)

static inline void fetch_buckets(const Grid *grid, Cell cell, int32_t reach)
{
    for (int32_t y = cell.y - reach; y <= cell.y + reach; y++) {
        FETCH(grid_bucket(grid, (Cell){cell.x - reach, y}));
        FETCH(grid_bucket(grid, (Cell){cell.x + reach, y}));
    }
}

static inline void fetch_residents(const Grid *grid, Block block)
{
    for (int32_t y = block.low.y; y <= block.high.y; y++) {
        for (int32_t x = block.low.x; x <= block.high.x; x++) {
            const Bucket *bucket = grid_bucket(grid, (Cell){x, y});
            FETCH(body_of(grid->space, bucket->count > 0 ? bucket->balls[0] : 0));
            FETCH(body_of(grid->space, bucket->count > 1 ? bucket->balls[1] : 0));
        }
    }
}

/* Call it for each ball in turn, on a pass that seeks the neighbours of them all. */
static inline void prefetch_in_order(const Grid *grid, Id ball)
{
    enum { BUCKETS_AHEAD = 16, BALLS_AHEAD = 4 };
    if (grid->space->bodies.count < PREFETCH_ALL_FROM_BALLS ||
        ball + BUCKETS_AHEAD >= grid->space->bodies.count)
        return;
    fetch_buckets(grid, body_of(grid->space, ball + BUCKETS_AHEAD)->cell, 1);
    fetch_residents(grid, block_around(body_of(grid->space, ball + BALLS_AHEAD)->cell));
}

#endif
