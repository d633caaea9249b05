#include "render/state/state.h" /* SWEEP */
