#include "physics/foresee.h"

/* The empty asm stops gcc from dropping a function that seems to do nothing. */
#define FETCH(address)                                                                             \
    do {                                                                                           \
        __builtin_prefetch(address);                                                               \
        __asm__ volatile("");                                                                      \
    } while (0)

/* The winner among 1/n of the balls is about n events away. */
enum { FAR = 64, MIDDLE = 16, NEAR = 4 };

static void fetch_ball(const CaromWorld *world, Id ball)
{
    FETCH(body_of(world, ball));
    FETCH(&traits_of(world, ball)->look_time);
    FETCH(&traits_of(world, ball)->friction);
    size_t node = world->queue.count / 2 + ball;
    for (int level = 0; level < 6; level++, node /= 2)
        FETCH(&world->queue.items[node]);
}

static void fetch_buckets(const CaromWorld *world, Cell cell, int32_t reach)
{
    for (int32_t y = cell.y - reach; y <= cell.y + reach; y++) {
        FETCH(grid_bucket(&world->grid, (Cell){cell.x - reach, y}));
        FETCH(grid_bucket(&world->grid, (Cell){cell.x + reach, y}));
    }
}

static void fetch_residents(const CaromWorld *world, Block block)
{
    for (int32_t y = block.low.y; y <= block.high.y; y++) {
        for (int32_t x = block.low.x; x <= block.high.x; x++) {
            const Bucket *bucket = grid_bucket(&world->grid, (Cell){x, y});
            FETCH(body_of(world, bucket->count > 0 ? bucket->balls[0] : 0));
            FETCH(body_of(world, bucket->count > 1 ? bucket->balls[1] : 0));
        }
    }
}

/* The ball that it is going to strike, or NO_ID if it is going to change cell. */
static Id partner_due(const CaromWorld *world, Event event)
{
    const Traits *traits = traits_of(world, (Id)event.ball);
    return traits->look_time <= event.time && !is_fixture(traits->partner) ? traits->partner
                                                                           : NO_ID;
}

void foresee(const CaromWorld *world, Id ball)
{
    const Event *nodes = world->queue.items;
    size_t node = world->queue.count / 2 + ball;
    while (node >= (size_t)2 * FAR)
        node /= 2;
    const Event far = nodes[node];
    const Event middle = nodes[node / (FAR / MIDDLE)];
    const Event near = nodes[node / (FAR / NEAR)];
    if (far.time == INFINITY)
        return;

    fetch_ball(world, (Id)far.ball);
    if (world->bodies.count < FORESEE_ALL_FROM_BALLS) {
        if (partner_due(world, near) != NO_ID)
            fetch_ball(world, partner_due(world, near));
        return;
    }

    fetch_buckets(world, body_of(world, (Id)middle.ball)->cell, 2);
    if (partner_due(world, middle) != NO_ID)
        fetch_ball(world, partner_due(world, middle));

    const Body *body = body_of(world, (Id)near.ball);
    const Id partner = partner_due(world, near);
    if (partner == NO_ID) {
        fetch_residents(world, (Block){body->cell, body->cell});
        fetch_residents(world, block_ahead(body->cell, body->exit_side, 2));
    } else {
        fetch_residents(world, block_around(body->cell));
        fetch_residents(world, block_around(body_of(world, partner)->cell));
    }
}

void foresee_in_order(const CaromWorld *world, Id ball)
{
    if (world->bodies.count < FORESEE_ALL_FROM_BALLS || ball + MIDDLE >= world->bodies.count)
        return;
    fetch_buckets(world, body_of(world, ball + MIDDLE)->cell, 1);
    fetch_residents(world, block_around(body_of(world, ball + NEAR)->cell));
}
