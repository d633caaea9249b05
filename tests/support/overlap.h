#ifndef SUPPORT_OVERLAP_H
#define SUPPORT_OVERLAP_H

#include "scene/model/model.h"

/* The deepest overlap among these balls, as a share of the smaller radius. Sorts them. */
double worst_overlap_among(CaromBall *balls, size_t count);

/* The same for a model, counting its walls and pegs too. */
double worst_overlap(const Model *model);

#endif
