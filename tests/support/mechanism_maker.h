/* Random scenes that mix links, forces, arcs and moving walls with everything else. */
#ifndef SUPPORT_MECHANISM_MAKER_H
#define SUPPORT_MECHANISM_MAKER_H

#include "support/maker.h"

/* Its first wall is fixed, and encloses the balls. */
void add_mechanism(Maker *maker);

#endif
