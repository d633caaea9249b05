/* The order of lines, and which side is left, must make no difference. */
#ifndef SUPPORT_SYMMETRY_H
#define SUPPORT_SYMMETRY_H

#include "scene/model/model.h"

/* Whether a model at its start has the same first so many instants of impact as a shuffled mirror
 * image of itself. */
bool symmetry_holds(const Model *model, int instants, double duration, uint64_t seed);

#endif
