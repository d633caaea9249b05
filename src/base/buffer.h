#include "base/text.h" /* SWEEP */
