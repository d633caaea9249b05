#include "app/state/setup.h" /* SWEEP */
