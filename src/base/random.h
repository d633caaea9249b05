/* SplitMix64 (Steele, Lea and Flood, 2014). A seed gives the same numbers on every system, and
 * scene layouts depend on them: never change this file's arithmetic. */
#ifndef BASE_RANDOM_H
#define BASE_RANDOM_H

#include "base/numeric.h"

#include <stdint.h>

typedef struct {
    uint64_t state;
} Random;

static inline uint64_t random_bits(Random *random)
{
    uint64_t bits = random->state += 0x9e3779b97f4a7c15U;
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9U;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111ebU;
    return bits ^ (bits >> 31);
}

static inline double random_between(Random *random, double low, double high)
{
    return low + (high - low) * ((double)(random_bits(random) >> 11) * 0x1p-53);
}

static inline Vec random_point(Random *random, Rect rect)
{
    const double x = random_between(random, rect.low.x, rect.high.x);
    const double y = random_between(random, rect.low.y, rect.high.y);
    return (Vec){x, y};
}

/* By rejection, because sin and cos differ in their last bit between systems. */
static inline Vec random_in_disc(Random *random)
{
    for (;;) {
        const Vec point = random_point(random, (Rect){{-1, -1}, {1, 1}});
        if (carom_dot(point, point) <= 1 && !vec_is_zero(point))
            return point;
    }
}

#endif
