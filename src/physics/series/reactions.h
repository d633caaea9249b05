#include "physics/series/island.h" /* SWEEP */
