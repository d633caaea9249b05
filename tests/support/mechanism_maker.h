/* Random scenes that mix links, forces, arcs and moving walls with everything else. */
#ifndef SUPPORT_MECHANISM_MAKER_H
#define SUPPORT_MECHANISM_MAKER_H

#include "support/maker.h"

/* Its first wall is fixed, and encloses the balls. An ideal one also has levers, rods with a mass,
 * and balls with no radius or no mass. */
void add_mechanism(Maker *maker, bool is_ideal);

#endif
