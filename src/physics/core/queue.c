#include "physics/core/queue.h"

/* A new time seldom lasts through so many rounds of the tournament. */
enum { EARLY_ROUNDS = 5, LEAST_LEAVES = 1 << EARLY_ROUNDS };

static inline uint64_t key_of(const Queue *queue, Id ball)
{
    return (queue->items[queue->count / 2 + ball].key & ~queue->ball_mask) | ball;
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

static uint64_t key_at(const Queue *queue, size_t node)
{
    const size_t leaves = queue->count / 2;
    return node < leaves ? queue->items[node].key : key_of(queue, (Id)(node - leaves));
}

void queue_reserve(Storage *storage, Queue *queue, size_t balls)
{
    if (queue->count > 0 && 2 * balls <= queue->count)
        return;
    const size_t old = queue->count / 2;
    const size_t wanted = balls > 2 * old ? balls + balls % 2 : 2 * old;
    const size_t leaves = wanted > LEAST_LEAVES ? wanted : LEAST_LEAVES;
    storage_grow(storage, (AnyArray *)queue, 2 * leaves, sizeof(QueueNode));
    queue->count = 2 * leaves;
    while (queue->ball_mask < leaves - 1)
        queue->ball_mask = 2 * queue->ball_mask + 1;
    for (size_t ball = 0; ball < leaves; ball++)
        queue->items[leaves + ball].time = ball < old ? queue->items[old + ball].time : INFINITY;
    for (size_t node = leaves - 1; node > 0; node--)
        queue->items[node].key =
            earlier(queue, key_at(queue, 2 * node), key_at(queue, 2 * node + 1));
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
