#include "base/number.h" /* SWEEP */
