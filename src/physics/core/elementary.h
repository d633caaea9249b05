/* The logarithm that a seed's random speeds are made with. */
#ifndef PHYSICS_CORE_ELEMENTARY_H
#define PHYSICS_CORE_ELEMENTARY_H

double elementary_ln(double x);

#endif
