/* The event queue: one time for each ball, in a tournament tree that the earliest wins. */
#ifndef PHYSICS_CORE_QUEUE_H
#define PHYSICS_CORE_QUEUE_H

#include "physics/core/body.h"

/* Times are never negative, so their bits sort as they do. Compilers compare integers without a
 * branch, which matters when every result is a coin toss. */
typedef struct {
    union {
        double time;
        uint64_t bits;
    };
    uint64_t ball;
} Event;

/* Node n holds the earlier of nodes 2n and 2n+1. The second half of the nodes are the balls. */
typedef ARRAY(Event) Queue;

/* Makes room for so many balls. The new ones have no event. False when memory runs out. */
bool queue_reserve(Queue *queue, size_t balls);
void queue_set(Queue *queue, Id ball, double time);
/* For the validator. */
bool queue_is_in_order(const Queue *queue);

static inline double queue_time(const Queue *queue, Id ball)
{
    return queue->items[queue->count / 2 + ball].time;
}

static inline Event queue_first(const Queue *queue)
{
    return queue->items[1];
}

#endif
