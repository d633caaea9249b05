#include "physics/core/queue.h"

/* A new time seldom lasts through so many rounds of the tournament. */
enum { EARLY_ROUNDS = 5, LEAST_LEAVES = 1 << EARLY_ROUNDS };

static inline uint64_t key_of(const Queue *queue, Id ball)
{
    return (queue->items[queue->count / 2 + ball].key & ~queue->ball_mask) | ball;
}

bool queue_reserve(Queue *queue, size_t balls)
{
    if (queue->count > 0 && 2 * balls <= queue->count)
        return true;
    Queue grown = {.ball_mask = LEAST_LEAVES - 1};
    const size_t wanted = balls > queue->count ? balls + balls % 2 : queue->count;
    const size_t leaves = wanted > LEAST_LEAVES ? wanted : LEAST_LEAVES;
    if (!ARRAY_TRY_RESIZE(grown, 2 * leaves))
        return false;
    while (grown.ball_mask < leaves - 1)
        grown.ball_mask = 2 * grown.ball_mask + 1;
    for (size_t node = 0; node < grown.count; node++)
        grown.items[node].time = INFINITY;
    for (size_t node = leaves - 1; node > 0; node--)
        grown.items[node].key =
            2 * node < leaves ? grown.items[2 * node].key : key_of(&grown, (Id)(2 * node - leaves));
    for (Id ball = 0; ball < queue->count / 2; ball++)
        queue_set(&grown, ball, queue_time(queue, ball));
    ARRAY_FREE(*queue);
    *queue = grown;
    return true;
}

/* Keys that differ only in their balls may still stand for different times. */
static inline uint64_t earlier(const Queue *queue, uint64_t a, uint64_t b)
{
    if (__builtin_expect((a ^ b) <= queue->ball_mask, false)) {
        const double first = queue_time(queue, (Id)(a & queue->ball_mask));
        const double second = queue_time(queue, (Id)(b & queue->ball_mask));
        if (first != second)
            return first < second ? a : b;
    }
    return a < b ? a : b;
}

/* The ball's rivals play each other first, and the best of them goes on in its place. The processor
 * can then start on the next event while it is still working out this time. */
void queue_set(Queue *queue, Id ball, double time)
{
    const Queue tree = *queue; /* which writing a key cannot change */
    size_t node = tree.count / 2 + ball;
    if (tree.items[node].time == time)
        return;
    tree.items[node].time = fabs(time);
    const uint64_t key = key_of(&tree, ball);
    uint64_t best = key_of(&tree, ball ^ 1);
    tree.items[node /= 2].key = earlier(&tree, key, best);
    for (int round = 1; round < EARLY_ROUNDS; round++) {
        best = earlier(&tree, best, tree.items[node ^ 1].key);
        tree.items[node /= 2].key = earlier(&tree, key, best);
    }
    if (__builtin_expect(tree.items[node].key == key, false)) {
        __asm__ volatile(""); /* keeps this a branch, which is guessed and not waited for */
        best = key;
    }
    /* Every ball plays as many rounds, for the same reason. A spare one goes to node 0. */
    for (uint64_t rounds = tree.ball_mask >> EARLY_ROUNDS; rounds > 0; rounds /= 2) {
        best = earlier(&tree, best, tree.items[node ^ 1].key);
        tree.items[node /= 2].key = best;
    }
}

bool queue_is_in_order(const Queue *queue)
{
    for (size_t node = 1; node < queue->count / 2; node++)
        if (queue_winner(queue, node).time !=
            lesser(queue_winner(queue, 2 * node).time, queue_winner(queue, 2 * node + 1).time))
            return false;
    return true;
}
