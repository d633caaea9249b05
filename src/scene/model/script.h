#include "scene/model/model.h" /* SWEEP */
