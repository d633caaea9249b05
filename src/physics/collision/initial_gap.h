#include "physics/collision/narrowphase.h" /* SWEEP */
