/* Vectors in the plane, with y pointing up. */
#ifndef CAROM_VEC2_H
#define CAROM_VEC2_H

#include <math.h>

typedef struct CaromVec2 {
    double x, y;
} CaromVec2;

static inline CaromVec2 carom_vec2(double x, double y)
{
    const CaromVec2 v = {x, y};
    return v;
}

static inline CaromVec2 carom_add(CaromVec2 a, CaromVec2 b)
{
    return carom_vec2(a.x + b.x, a.y + b.y);
}

static inline CaromVec2 carom_sub(CaromVec2 a, CaromVec2 b)
{
    return carom_vec2(a.x - b.x, a.y - b.y);
}

static inline CaromVec2 carom_scale(CaromVec2 v, double factor)
{
    return carom_vec2(v.x * factor, v.y * factor);
}

static inline CaromVec2 carom_div(CaromVec2 v, double divisor)
{
    return carom_vec2(v.x / divisor, v.y / divisor);
}

/* a + b * factor */
static inline CaromVec2 carom_add_scaled(CaromVec2 a, CaromVec2 b, double factor)
{
    return carom_vec2(a.x + b.x * factor, a.y + b.y * factor);
}

static inline double carom_dot(CaromVec2 a, CaromVec2 b)
{
    return a.x * b.x + a.y * b.y;
}

/* Positive when b points to the left of a. */
static inline double carom_cross(CaromVec2 a, CaromVec2 b)
{
    return a.x * b.y - a.y * b.x;
}

/* A quarter turn to the left. */
static inline CaromVec2 carom_perp(CaromVec2 v)
{
    return carom_vec2(-v.y, v.x);
}

static inline double carom_length(CaromVec2 v)
{
    return sqrt(carom_dot(v, v));
}

/* The unit vector along v. Zero stays zero. */
static inline CaromVec2 carom_normalise(CaromVec2 v)
{
    const double length = carom_length(v);
    return length > 0 ? carom_div(v, length) : carom_vec2(0, 0);
}

/* Where a point projects on the line through a and b: 0 at a, 1 at b. */
static inline double carom_projection(CaromVec2 point, CaromVec2 a, CaromVec2 b)
{
    const CaromVec2 span = carom_sub(b, a);
    const double square = carom_dot(span, span);
    return square > 0 ? carom_dot(carom_sub(point, a), span) / square : 0;
}

/* The projection where it falls inside the segment, else the nearer end. */
static inline CaromVec2 carom_nearest_on_segment(CaromVec2 point, CaromVec2 a, CaromVec2 b)
{
    const double along = carom_projection(point, a, b);
    if (along <= 0)
        return a;
    if (along >= 1)
        return b;
    return carom_add_scaled(a, carom_sub(b, a), along);
}

#endif
