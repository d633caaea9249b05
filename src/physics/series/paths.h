#include "physics/series/step.h" /* SWEEP */
