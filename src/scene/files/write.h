#include "scene/files/save.h" /* SWEEP */
