#include "physics/impacts/instant.h" /* SWEEP */
