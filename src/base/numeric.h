/* Small helpers for doubles and vectors. */
#ifndef BASE_NUMERIC_H
#define BASE_NUMERIC_H

#include <carom/vec2.h>

#include <stdbool.h>

#define PI 3.14159265358979323846
#define BOLTZMANN 1.380649e-23 /* J/K */

/* For the few functions that a gas spends its time in, where compilers judge them too large. */
#define ALWAYS_INLINE inline __attribute__((always_inline))

typedef CaromVec2 Vec;

/* A rectangle with upright sides. */
typedef struct {
    Vec low, high;
} Rect;

typedef struct {
    double low, high;
} Interval;

/* Unlike fmin and fmax, these compile to one instruction. */
static inline double lesser(double a, double b)
{
    return a < b ? a : b;
}

static inline double greater(double a, double b)
{
    return a > b ? a : b;
}

/* NaN becomes `low`. */
static inline double clamp(double value, double low, double high)
{
    return lesser(greater(value, low), high);
}

static inline double square(double value)
{
    return value * value;
}

/* At most 1.42 times the true length, and cheaper. */
static inline double manhattan_length(Vec v)
{
    return fabs(v.x) + fabs(v.y);
}

static inline bool vec_equal(Vec a, Vec b)
{
    return a.x == b.x && a.y == b.y;
}

static inline bool vec_is_zero(Vec v)
{
    return v.x == 0 && v.y == 0;
}

/* Widened to take in a value, unless that is NaN. */
static inline Interval interval_with(Interval interval, double value)
{
    return (Interval){lesser(value, interval.low), greater(value, interval.high)};
}

static inline Rect rect_between(Vec a, Vec b)
{
    return (Rect){{lesser(a.x, b.x), lesser(a.y, b.y)}, {greater(a.x, b.x), greater(a.y, b.y)}};
}

/* An empty rectangle, from which to build up a bounding box. */
#define RECT_OF_NOTHING ((Rect){{INFINITY, INFINITY}, {-INFINITY, -INFINITY}})

/* Grows to include a disc. */
static inline void rect_take_in(Rect *rect, Vec centre, double radius)
{
    rect->low =
        (Vec){lesser(rect->low.x, centre.x - radius), lesser(rect->low.y, centre.y - radius)};
    rect->high =
        (Vec){greater(rect->high.x, centre.x + radius), greater(rect->high.y, centre.y + radius)};
}

static inline bool rect_holds(Rect rect, Vec point)
{
    return point.x >= rect.low.x && point.x <= rect.high.x && point.y >= rect.low.y &&
           point.y <= rect.high.y;
}

/* Grows to include another rectangle and a margin around it, unless that one is empty. */
static inline void rect_take_in_rect(Rect *rect, Rect other, double margin)
{
    if (other.low.x <= other.high.x) {
        rect_take_in(rect, other.low, margin);
        rect_take_in(rect, other.high, margin);
    }
}

static inline Vec rect_size(Rect rect)
{
    return carom_sub(rect.high, rect.low);
}

static inline Vec rect_centre(Rect rect)
{
    return carom_scale(carom_add(rect.low, rect.high), 0.5);
}

/* Anticlockwise from the lowest and leftmost. */
static inline void rect_corners(Rect rect, Vec corners[static 4])
{
    corners[0] = rect.low;
    corners[1] = (Vec){rect.high.x, rect.low.y};
    corners[2] = rect.high;
    corners[3] = (Vec){rect.low.x, rect.high.y};
}

/* Whether the side from a to b crosses the ray that runs to the right of the origin. The origin is
 * inside a polygon if an odd number of its sides do. */
static inline bool crosses_ray(Vec a, Vec b)
{
    return (a.y > 0) != (b.y > 0) && (carom_cross(a, b) > 0) == (b.y > a.y);
}

#endif
