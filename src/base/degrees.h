/* Trigonometry in degrees, exact where a textbook is: sin 30 is 0.5, and cos 90 is 0. */
#ifndef BASE_DEGREES_H
#define BASE_DEGREES_H

#include "base/numeric.h"

double degrees_sin(double angle);
double degrees_cos(double angle);
double degrees_tan(double angle);
double degrees_asin(double sine);
double degrees_acos(double cosine);
double degrees_atan(double tangent);

/* Above -180 and up to 180; 0 for a zero vector. */
double degrees_of(Vec v);

static inline Vec degrees_vector(double length, double angle)
{
    return (Vec){length * degrees_cos(angle) + 0, length * degrees_sin(angle) + 0};
}

#endif
