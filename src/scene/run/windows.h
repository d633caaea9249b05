#include "scene/run/run.h" /* SWEEP */
