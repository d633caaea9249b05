#include "render/canvas/canvas.h" /* SWEEP */
