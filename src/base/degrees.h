/* Trigonometry in degrees, exact where a textbook is: sin 30 is 0.5, and cos 90 is 0. */
#ifndef BASE_DEGREES_H
#define BASE_DEGREES_H

#include "base/numeric.h"

Vec degrees_vector(double length, double angle);
/* Above -180 and up to 180; 0 for a zero vector. */
double degrees_of(Vec v);

#endif
