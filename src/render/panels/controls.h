#include "render/panels/panels.h" /* SWEEP */
