#include "scene/statements/read.h" /* SWEEP */
