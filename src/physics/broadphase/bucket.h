/* What one place in the grid's table holds. Its first few small balls stand in the bucket itself,
 * so that a search can copy them with no branch to guess and no pointer to follow. */
#ifndef PHYSICS_BROADPHASE_BUCKET_H
#define PHYSICS_BROADPHASE_BUCKET_H

#include "physics/core/body.h"

#include <string.h>

enum { BUCKET_SLOTS = 4 };

typedef struct {
    Id balls[BUCKET_SLOTS]; /* the last is the head of a chain that holds any more */
    uint32_t count;
    uint32_t first_proxy;
} Bucket;

static inline void bucket_add(Bucket *bucket, Body *bodies, Id ball)
{
    if (bucket->count < BUCKET_SLOTS) {
        bucket->balls[bucket->count] = ball;
    } else {
        bodies[ball].next_in_chain = bucket->balls[BUCKET_SLOTS - 1];
        bucket->balls[BUCKET_SLOTS - 1] = ball;
    }
    bucket->count++;
}

/* The ball must be there. Another takes its slot. */
static inline void bucket_remove(Bucket *bucket, Body *bodies, Id ball)
{
    Id *link = &bucket->balls[BUCKET_SLOTS - 1];
    Id spare = NO_ID;
    if (--bucket->count < BUCKET_SLOTS) {
        spare = bucket->balls[bucket->count];
    } else {
        for (size_t i = BUCKET_SLOTS - 1; i < bucket->count && *link != ball; i++)
            link = &bodies[*link].next_in_chain;
        spare = *link; /* the ball itself, or else the end of the chain */
        *link = bodies[spare].next_in_chain;
    }
    for (size_t i = 0; i < BUCKET_SLOTS; i++)
        bucket->balls[i] = bucket->balls[i] == ball ? spare : bucket->balls[i];
}

/* Writes its balls at `end`, which has room for them and for BUCKET_SLOTS. Returns the new end. */
static inline Id *bucket_copy(const Bucket *bucket, const Body *bodies, Id *end)
{
    const size_t count = bucket->count;
    memcpy(end, bucket->balls, sizeof bucket->balls);
    for (size_t i = BUCKET_SLOTS; i < count; i++)
        end[i] = bodies[end[i - 1]].next_in_chain;
    return end + count;
}

#endif
