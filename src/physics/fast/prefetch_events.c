#include "physics/fast/prefetch_events.h"

/* The winner among 1/n of the balls is about n events away. */
enum { FAR = 64, MIDDLE = 16, NEAR = 4 };

static void fetch_ball(const Scheduler *scheduler, Id ball)
{
    FETCH(body_of(scheduler->space, ball));
    FETCH(&traits_of(scheduler->space, ball)->check_time);
    FETCH(&traits_of(scheduler->space, ball)->friction);
    size_t node = scheduler->space->queue.count / 2 + ball;
    for (int level = 0; level < 6; level++, node /= 2)
        FETCH(&scheduler->space->queue.items[node]);
}

/* The ball that it is going to strike, or NO_ID if it is going to change cell. */
static Id partner_due(const Scheduler *scheduler, Event event)
{
    const Traits *traits = traits_of(scheduler->space, (Id)event.ball);
    return traits->check_time <= event.time && !is_fixture(traits->partner) ? traits->partner
                                                                            : NO_ID;
}

void prefetch_events(const Scheduler *scheduler, Id ball)
{
    const Event *nodes = scheduler->space->queue.items;
    size_t node = scheduler->space->queue.count / 2 + ball;
    while (node >= (size_t)2 * FAR)
        node /= 2;
    const Event far = nodes[node];
    const Event middle = nodes[node / (FAR / MIDDLE)];
    const Event near = nodes[node / (FAR / NEAR)];
    if (far.time == INFINITY)
        return;

    fetch_ball(scheduler, (Id)far.ball);
    if (scheduler->space->bodies.count < PREFETCH_ALL_FROM_BALLS) {
        if (partner_due(scheduler, near) != NO_ID)
            fetch_ball(scheduler, partner_due(scheduler, near));
        return;
    }

    fetch_buckets(scheduler->grid, body_of(scheduler->space, (Id)middle.ball)->cell, 2);
    if (partner_due(scheduler, middle) != NO_ID)
        fetch_ball(scheduler, partner_due(scheduler, middle));

    const Body *body = body_of(scheduler->space, (Id)near.ball);
    const Id partner = partner_due(scheduler, near);
    if (partner == NO_ID) {
        fetch_residents(scheduler->grid, (Block){body->cell, body->cell});
        fetch_residents(scheduler->grid, block_ahead(body->cell, body->exit_side, 2));
    } else {
        fetch_residents(scheduler->grid, block_around(body->cell));
        fetch_residents(scheduler->grid, block_around(body_of(scheduler->space, partner)->cell));
    }
}
