#include "physics/broadphase/grid.h" /* SWEEP */
