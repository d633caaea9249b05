/* The event queue: one time for each ball, in a tournament tree that the earliest wins. */
#ifndef PHYSICS_CORE_QUEUE_H
#define PHYSICS_CORE_QUEUE_H

#include "physics/core/body.h"
#include "physics/core/storage.h"

/* Times are never negative, so their bits sort as they do. A key is a time whose last bits have
 * been replaced by its ball. One comparison of integers then finds both the earlier time and its
 * ball, with no branch, which matters when every result is a coin toss. */
typedef union {
    double time;
    uint64_t key;
} QueueNode;

/* The second half of the nodes are the balls' whole times. In the first half, node n has the key of
 * the earlier of nodes 2n and 2n+1. Of equal times, the lower ball's comes first. */
typedef struct {
    QueueNode *items;
    size_t count, capacity;
    uint64_t ball_mask; /* the bits of a key that hold the ball */
} Queue;

typedef struct {
    double time;
    Id ball;
} Event;

/* Makes room for so many balls. The new ones have no event. */
void queue_reserve(Storage *storage, Queue *queue, size_t balls);
void queue_set(Queue *queue, Id ball, double time);

static inline double queue_time(const Queue *queue, Id ball)
{
    return queue->items[queue->count / 2 + ball].time;
}

/* The earliest event under a node. */
static inline Event queue_winner(const Queue *queue, size_t node)
{
    const size_t leaves = queue->count / 2;
    const Id ball = (Id)(node < leaves ? queue->items[node].key & queue->ball_mask : node - leaves);
    return (Event){queue_time(queue, ball), ball};
}

static inline Event queue_first(const Queue *queue)
{
    const Id ball = (Id)(queue->items[1].key & queue->ball_mask);
    return (Event){queue_time(queue, ball), ball};
}

#endif
