/* Numbers as text, rounding, and angles in degrees. Carom never sets LC_NUMERIC, so the decimal
 * mark is always a point. */
#ifndef BASE_NUMBER_H
#define BASE_NUMBER_H

#include "base/numeric.h"

/* Returned by value, so that it can be used within an argument list. */
typedef struct {
    char text[48];
} NumberText;

/* The fewest digits that read back as the same double. */
NumberText number_exact(double value);

/* About `digits` significant digits, for people. Only zero reads as 0. */
NumberText number_brief(double value, int digits);

/* As number_brief, with 2.5 × 10⁻²¹ for 2.5e-21, and 10⁶ for 1e6. */
NumberText number_in_powers(double value, int digits);

/* As number_in_powers, with its unit; and with an everyday prefix, from nano to giga, if
 * one suits. */
NumberText number_with_unit(double value, int digits, const char *unit);

/* A unit as it is printed, with ² for ^2. */
NumberText number_unit(const char *unit);

/* The everyday prefix for this power of 1000, or NULL if there is none or the unit takes none. */
const char *number_prefix(int thousands, const char *unit);

/* Rounded to so many significant digits. */
double number_round(double value, int digits);

/* Rounded to 15 significant digits, which turns 3 * 0.1 into 0.3. */
double number_tidy(double value);

/* For a value that may be nothing but rounding. */
double zero_if_below(double value, double noise);

/* The largest of 1, 2 or 5 times a power of ten that is at most `value`. */
double number_round_down(double value);

/* The smallest such number that is at least `value`. */
double number_round_up(double value);

/* These are exact where a textbook is: sin 30 is 0.5, and cos 90 is 0. */
Vec degrees_vector(double length, double angle);
/* Above -180 and up to 180; 0 for a zero vector. */
double degrees_of(Vec v);

#endif
