/* The elementary functions. The C library's differ in their last bit between systems, and these
 * use only arithmetic, so that a scene gives the same bits everywhere. */
#ifndef PHYSICS_CORE_ELEMENTARY_H
#define PHYSICS_CORE_ELEMENTARY_H

double elementary_exp(double x);
double elementary_ln(double x);
double elementary_sin(double x);
double elementary_cos(double x);
double elementary_atan(double x);
double elementary_asin(double x);

#endif
