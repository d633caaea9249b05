/* Charges impacts to the balls' debts, to catch a run of them that would never end. */
#ifndef PHYSICS_IMPACTS_COLLAPSE_H
#define PHYSICS_IMPACTS_COLLAPSE_H

#include "physics/impacts/instant.h"

/* For a touch that is striking, once its restitution is known. */
void collapse_watch(Instant *instant, Touch *touch, const Pair *pair, const Gap *gap);
/* The same for a link that is about to snap taut. */
void collapse_watch_snap(const Instant *instant, Touch *touch);

/* Whether a member of a pile goes on being struck, as it is under a much heavier ball. */
bool collapse_is_deep(const Space *space, Id body);

#endif
