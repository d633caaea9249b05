#include "physics/forces/expansion.h" /* SWEEP */
