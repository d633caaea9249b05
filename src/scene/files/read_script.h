#include "scene/files/load.h" /* SWEEP */
#include "scene/files/save.h" /* SWEEP */
