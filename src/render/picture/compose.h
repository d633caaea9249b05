#include "render/picture/picture.h" /* SWEEP */
