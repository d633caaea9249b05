#include "scene/statements/apply.h" /* SWEEP */
