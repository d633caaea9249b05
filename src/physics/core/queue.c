#include "physics/core/queue.h"

bool queue_reserve(Queue *queue, size_t balls)
{
    if (queue->count > 0 && 2 * balls <= queue->count)
        return true;
    Queue grown = {0};
    const size_t nodes = 2 * (balls > queue->count ? balls : queue->count + (queue->count == 0));
    if (!ARRAY_TRY_RESIZE(grown, nodes))
        return false;
    for (size_t node = 0; node < nodes; node++)
        grown.items[node] = (Event){.time = INFINITY, .ball = NO_ID};
    for (Id ball = 0; ball < queue->count / 2; ball++)
        queue_set(&grown, ball, queue_time(queue, ball));
    ARRAY_FREE(*queue);
    *queue = grown;
    return true;
}

void queue_set(Queue *queue, Id ball, double time)
{
    Event *nodes = queue->items;
    size_t node = queue->count / 2 + ball;
    if (nodes[node].time == time)
        return;
    nodes[node] = (Event){.time = fabs(time), .ball = ball};
    uint64_t bits = nodes[node].bits;
    uint64_t winner = ball;
    while (node > 1) {
        const Event *rival = &nodes[node ^ 1];
        winner ^= (winner ^ rival->ball) & -(uint64_t)(rival->bits < bits);
        bits = rival->bits < bits ? rival->bits : bits;
        node /= 2;
        nodes[node] = (Event){.bits = bits, .ball = winner};
    }
}

bool queue_is_in_order(const Queue *queue)
{
    for (size_t node = 1; node < queue->count / 2; node++)
        if (queue->items[node].time !=
            lesser(queue->items[2 * node].time, queue->items[2 * node + 1].time))
            return false;
    return true;
}
