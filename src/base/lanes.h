/* Two doubles that are worked on at once. The operators act on each lane as they would on a lone
 * double, so the results are the same on any processor. The types are an extension to C that
 * gcc and clang have for every target. */
#ifndef BASE_LANES_H
#define BASE_LANES_H

#include "base/numeric.h"

#include <stdint.h>
#ifdef __SSE2__
#include <emmintrin.h>
#endif

enum { LANES = 2 };

typedef double Lanes __attribute__((vector_size(LANES * sizeof(double))));

/* What a comparison of Lanes gives: -1 in a lane where it holds, and 0 elsewhere. */
typedef int64_t LaneBits __attribute__((vector_size(LANES * sizeof(int64_t))));

typedef struct {
    Lanes x, y;
} LaneVec;

static inline Lanes lanes_of(double value)
{
    return (Lanes){value, value};
}

/* gcc does not find the instructions for the next three by itself. As with lesser and greater, a
 * NaN in `a` gives `b`. */
static inline Lanes lanes_lesser(Lanes a, Lanes b)
{
#ifdef __SSE2__
    return _mm_min_pd(a, b);
#else
    return (Lanes){lesser(a[0], b[0]), lesser(a[1], b[1])};
#endif
}

static inline Lanes lanes_greater(Lanes a, Lanes b)
{
#ifdef __SSE2__
    return _mm_max_pd(a, b);
#else
    return (Lanes){greater(a[0], b[0]), greater(a[1], b[1])};
#endif
}

static inline Lanes lanes_nan_where(Lanes a, LaneBits holds)
{
#ifdef __SSE2__
    return _mm_or_pd(a, (Lanes)holds);
#else
    return (Lanes)((LaneBits)a | holds);
#endif
}

static inline double lanes_least(Lanes a)
{
    return lanes_lesser(a, (Lanes){a[1], a[0]})[0];
}

static inline Lanes lanes_sqrt(Lanes a)
{
    return (Lanes){sqrt(a[0]), sqrt(a[1])};
}

static inline Lanes lanes_abs(Lanes a)
{
    return (Lanes)((LaneBits)a & INT64_MAX);
}

static inline Lanes lanes_copysign(Lanes size, Lanes sign)
{
    return (Lanes)((LaneBits)lanes_abs(size) | ((LaneBits)sign & INT64_MIN));
}

static inline LaneVec lane_vec(Vec first, Vec second)
{
    return (LaneVec){{first.x, second.x}, {first.y, second.y}};
}

static inline void lane_vec_store(LaneVec v, Vec *first, Vec *second)
{
    *first = (Vec){v.x[0], v.y[0]};
    *second = (Vec){v.x[1], v.y[1]};
}

static inline LaneVec lane_vec_sub(LaneVec a, LaneVec b)
{
    return (LaneVec){a.x - b.x, a.y - b.y};
}

static inline LaneVec lane_vec_add_scaled(LaneVec a, LaneVec b, Lanes factor)
{
    return (LaneVec){a.x + b.x * factor, a.y + b.y * factor};
}

static inline Lanes lane_vec_dot(LaneVec a, LaneVec b)
{
    return a.x * b.x + a.y * b.y;
}

static inline Lanes lane_vec_cross(LaneVec a, LaneVec b)
{
    return a.x * b.y - a.y * b.x;
}

#endif
