#include "scene/lab/lab.h" /* SWEEP */
